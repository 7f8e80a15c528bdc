package desk

import (
	"net/url"
	"testing"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/store/registerdb"
	"github.com/kiosque/kiosque/internal/testkit/expect"
)

func TestDecisionsAreConfirmedInBulkChosenAndCorrected(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	n.outlet("gazette")
	n.Must(n.Editor.Edit(t.Context(), "gazette", editor.OutletEdit{Name: new("La Gazette de Valmore")}))
	n.mention("1", "Premier arrêt", "La Gazette de Valmore")
	n.mention("2", "Deuxième arrêt", "La Gazette de Valmore")
	n.mention("3", "Troisième arrêt", "Un inconnu")
	c := n.signedIn()
	c.post(decisionsPath+"/review", url.Values{"verdict": {"confirmed"}}).says("choose from 1")
	forms := c.get(decisionsPath).follow("Tick all").All("form")
	ticked, _ := formValues(forms[len(forms)-1])
	ticked.Set("verdict", "confirmed")
	c.post(decisionsPath+"/review", ticked).says("There are none").
		follow("Matched nobody").says("Troisième").omits("Premier").
		follow("Tie to an outlet").submit("concerned", "gazette").says("Troisième", "Premier")
	expect.Equal(t, "decisions", len(n.Card("gazette").Decisions), 3)

	c.get(gazettePath+"/decisions").follow("Enter a decision").
		submit("authority", "Cour", "reference", "7", "date", "2024-01-31", "title", "Un jugment", "fine", "1 500", "source_url", "http://court.test/7").
		follow("Correct").submit("title", "Un jugement").says("Un jugement", "1,500").omits("jugment")
}

func TestSavingAReviewUnchangedLeavesTheOutcomeToItsSource(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	n.outlet("gazette")
	n.Must(n.Editor.Edit(t.Context(), "gazette", editor.OutletEdit{Name: new("La Gazette de Valmore")}))
	n.mention("1", "Un arrêt", "La Gazette de Valmore")
	list := n.signedIn().get(homePath).follow("Review").submit("verdict", "confirmed").follow("Review").submit()
	changed := []registers.SourceDecision{{Reference: "1", Title: "Un arrêt", Outcome: "cassation"}}
	n.Must(registerdb.SaveDecisions(t.Context(), n.Store, press.SourceLegifrance, changed, false))
	expect.Equal(t, "outcome", n.Card("gazette").Decisions[0].Outcome, "cassation")
	list.follow("Review").submit("outcome", "relaxe").follow("Review").submit().says("relaxe")
}
