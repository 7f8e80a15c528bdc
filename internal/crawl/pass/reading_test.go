package pass_test

import (
	"net/http"
	"testing"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/carddb"
	"github.com/kiosque/kiosque/internal/store/pg"
	"github.com/kiosque/kiosque/internal/testkit/expect"
)

// noPerson is read as a director's name, and lacks the shape of one.
const noPerson = "Levant Communication"

func (p paper) readings(state press.ReadingState) []press.DoubtfulReading {
	p.T.Helper()
	readings, err := carddb.DoubtfulReadings(p.T.Context(), p.Store, carddb.ReadingQuery{State: state})
	p.Must(err)
	return readings
}

func (p paper) directorsInHistory() int {
	p.T.Helper()
	history, err := carddb.FactHistory(p.T.Context(), p.Store, p.Card(slug).ID, press.FactDirector, 0, 10)
	p.Must(err)
	return len(history)
}

func doubtfulPublisher(t *testing.T, notice http.Handler) (paper, press.DoubtfulReading) {
	t.Helper()
	p := newPublisher(t)
	p.site.Handle(legalPath, notice)
	p.Run()
	waiting := p.readings(press.ReadingWaiting)
	if len(waiting) != 1 {
		t.Fatalf("the waiting readings are %+v", waiting)
	}
	return p, waiting[0]
}

func TestAnAcceptedReadingStaysWhileThePageSaysIt(t *testing.T) {
	t.Parallel()
	p, reading := doubtfulPublisher(t, legalNotice(noPerson, ""))
	expect.Equal(t, "the director before the verdict", p.director(), "")
	expect.Equal(t, "the history before the verdict", p.directorsInHistory(), 0)
	p.Must(p.Editor.JudgeReading(t.Context(), reading.ID, press.ReadingAccepted, ""))
	expect.Equal(t, "the quotation", p.Card(slug).Facts[press.FactDirector].Quote, "Directrice de la publication : "+noPerson)
	p.later(month)
	expect.Equal(t, "the director a month later", p.director(), noPerson)
	expect.Equal(t, "readings and notices", len(p.readings(""))+len(p.notices()), 0)

	p.site.Handle(legalPath, legalNotice("Odile Ferrand", ""))
	p.later(month)
	expect.Equal(t, "the director once the page changes", p.director(), "Odile Ferrand")
}

func TestARejectedReadingIsNotOfferedAgain(t *testing.T) {
	t.Parallel()
	p, reading := doubtfulPublisher(t, legalNotice(noPerson, ""))
	p.Must(p.Editor.JudgeReading(t.Context(), reading.ID, press.ReadingRejected, ""))
	for _, visit := range []struct {
		director string
		waiting  int
	}{{noPerson, 0}, {"Ponant Communication", 1}, {noPerson, 0}} {
		p.site.Handle(legalPath, legalNotice(visit.director, ""))
		p.later(month)
		expect.Equal(t, "readings waiting for "+visit.director, len(p.readings(press.ReadingWaiting)), visit.waiting)
		expect.Equal(t, "the director", p.director(), "")
	}
	p.Must(p.Editor.JudgeReading(t.Context(), p.readings(press.ReadingRejected)[0].ID, press.ReadingAccepted, ""))
	expect.Equal(t, "the director after second thoughts", p.director(), noPerson)
}

func TestARegisterConfirmsADoubtfulReading(t *testing.T) {
	t.Parallel()
	p, _ := doubtfulPublisher(t, document(`<h1>Mentions légales</h1><p>Éditeur : Levant Presse Levant`))
	register := func(name press.Text) press.Fact {
		record := press.Company{Source: press.SourceCompany, Name: name}
		p.Must(carddb.ReplaceFacts(t.Context(), p.Store, p.Card(slug).ID, press.OriginRegistry, string(record.Source), record.Facts(), p.Now()))
		return p.Card(slug).Facts[press.FactPublisher]
	}
	if fact := register("PONANT"); len(fact.ConfirmedBy) != 0 || fact.Disputed || len(p.readings("")) != 1 {
		t.Errorf("with another name in the register, the fact is %+v", fact)
	}
	if fact := register("LEVANT PRESSE"); len(fact.ConfirmedBy) != 1 || fact.Value.Text != "LEVANT PRESSE" || len(p.readings("")) != 0 {
		t.Errorf("with the same name in the register, the fact is %+v", fact)
	}
}

func TestFactsPublishedUngradedAreGradedFromTheirCopy(t *testing.T) {
	t.Parallel()
	p, reading := doubtfulPublisher(t, legalNotice(noPerson, ""))
	p.Must(p.Editor.JudgeReading(t.Context(), reading.ID, press.ReadingAccepted, ""))
	p.Must(pg.Exec(t.Context(), p.Store, `WITH forgotten AS (DELETE FROM reading_verdicts) UPDATE pages SET ungraded = true`, nil))
	p.site.Handle(legalPath, http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the page was requested") }))

	p.Must(p.Worker.Prepare(t.Context()))
	expect.Equal(t, "the director", p.director(), "")
	expect.Equal(t, "the publisher", p.Card(slug).Facts[press.FactPublisher].Value.Text, "Éditions du Levant")
	expect.Equal(t, "waiting readings", len(p.readings(press.ReadingWaiting)), 1)
	expect.Equal(t, "notices and history", len(p.notices())+p.directorsInHistory(), 0)
}

func TestX2APurgeErasesDoubtfulReadings(t *testing.T) {
	t.Parallel()
	p, _ := doubtfulPublisher(t, legalNotice(noPerson, ""))
	_, err := p.Editor.Exclude(t.Context(), p.site.Host(), true, "")
	p.Must(err)
	expect.Equal(t, "readings", len(p.readings("")), 0)
}

func TestAWithdrawnEntryLeavesTheHistory(t *testing.T) {
	t.Parallel()
	p := newPublisher(t)
	p.Run()
	for _, name := range []string{"Odile Ferand", "Odile Ferrand"} {
		p.Must(p.Editor.EnterFact(t.Context(), slug, press.FactDirector, editor.Entry{Value: press.Value{Text: name}}))
	}
	expect.Equal(t, "the history with two entries", p.directorsInHistory(), 3)
	p.Must(p.Editor.WithdrawFact(t.Context(), slug, press.FactDirector, ""))
	expect.Equal(t, "the history once they are withdrawn", p.directorsInHistory(), 1)
}
