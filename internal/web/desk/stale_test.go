package desk

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/pg"
	"github.com/kiosque/kiosque/internal/store/registerdb"
)

func TestAnOldFormUndoesNoColleaguesChange(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	n.outlet("gazette")
	c, ctx := n.signedIn(), t.Context()

	feed, rival := c.get(gazettePath+"/feeds/1"), c.get(gazettePath+"/feeds/1")
	n.Must(n.Editor.EditFeed(ctx, "gazette", 1, editor.FeedEdit{Paused: new(true)}))
	feed.submit("title", "Sport").says("Sport Paused")
	rival = rival.submit("title", "Culture").hasStatus(http.StatusConflict).says("Title, now: Sport")
	rival.submit().says("Culture Paused")

	limit := c.get(sitePath("gazette.test") + "/limit")
	_, err := n.Editor.Limit(ctx, "gazette.test", press.Limitation{DailyCap: 20}, "")
	n.Must(err)
	limit.submit("spacing", "30").hasStatus(http.StatusConflict).submit().says("At most 20 requests", "30 seconds")

	enter := func(name string) {
		n.Must(n.Editor.EnterFact(ctx, "gazette", press.FactDirector, editor.Entry{Value: press.Value{Text: name}}))
	}
	enter("Firmin Aubrelac")
	withdraw := c.get(gazettePath + "/facts/publication_director/withdraw")
	enter("Maëlle Tourvanne")
	withdraw = withdraw.submit().hasStatus(http.StatusConflict).says("publication_director: Maëlle Tourvanne")
	if n.Card("gazette").Facts[press.FactDirector].Value.IsZero() {
		t.Error("the colleague's entry was withdrawn unseen")
	}
	withdraw.submit().isAt(gazettePath + "/facts")
}

// atOnce sends forms so that each is compared with the database before any is written.
func (n *newsroom) atOnce(sendings ...func() screen) (statuses []int) {
	n.T.Helper()
	ctx := n.T.Context()
	statuses = make([]int, len(sendings))
	var clicks sync.WaitGroup
	err := n.Store.InTx(ctx, func(tx *pg.Tx) error {
		if err := pg.Exec(ctx, tx, `SELECT FROM outlets FOR UPDATE`, nil); err != nil {
			return err
		}
		for i, send := range sendings {
			clicks.Go(func() { statuses[i] = send().status })
		}
		for {
			waiting, err := pg.One[int](ctx, n.Store, `
				SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`, nil)
			if err != nil || waiting == len(sendings) {
				return err
			}
			time.Sleep(5 * time.Millisecond)
		}
	})
	clicks.Wait()
	n.Must(err)
	slices.Sort(statuses)
	return statuses
}

func TestOfTwoFormsSentAtOnceOneIsOvertaken(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	odile, firmin := n.signedIn(), n.signedInAs("Firmin")
	const source = "https://registre.test/"
	for _, slug := range []string{"gazette", "clairon"} {
		n.outlet(slug)
		n.Must(n.Editor.EnterOwner(t.Context(), slug, editor.NewStake{Owner: "Sablier", SourceURL: source}))
	}
	n.Must(n.Editor.EnterOwner(t.Context(), "gazette", editor.NewStake{Owner: "Dune", Owned: "Sablier", Percent: new(10.0), SourceURL: source}))
	filled := func(c *client, path string, pairs ...string) func() screen {
		form := c.get(path)
		return func() screen { return form.submit(pairs...) }
	}
	overtaken := []int{http.StatusOK, http.StatusConflict}

	const feed, link = gazettePath + "/feeds/1", "/owners/link?owner=Dune&owned=Sablier"
	if got := n.atOnce(filled(odile, feed, "title", "Sport"), filled(firmin, feed, "title", "Culture")); !slices.Equal(got, overtaken) {
		t.Errorf("two titles got the statuses %v", got)
	}
	got := n.atOnce(
		filled(odile, gazettePath+link, "percent", "20", "source_url", source),
		filled(firmin, outletPath("clairon")+link, "percent", "30", "source_url", source))
	if !slices.Equal(got, overtaken) {
		t.Errorf("one link, corrected from two cards, got the statuses %v", got)
	}

	n.atOnce(filled(odile, feed, "title", "Une"), filled(firmin, feed, "paused", "on"))
	odile.get(gazettePath).says("Une Paused")
}

// Cards are brought in line just after a change is stored, and a form may come in between.
func TestAFormIsOvertakenByALinkThatCardsDoNotShowYet(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	n.outlet("gazette")
	ctx := t.Context()
	n.Must(n.Editor.EnterOwner(ctx, "gazette", editor.NewStake{Owner: "Sablier", Percent: new(10.0), SourceURL: ownerSource}))
	form := n.signedIn().get(gazettePath + "/owners/link?owner=Sablier")

	n.Must(n.Store.InTx(ctx, func(tx *pg.Tx) error {
		entries, err := registerdb.EnteredStakes(ctx, tx)
		n.Must(err)
		n.Must(registerdb.ForgetStakes(ctx, tx, entries))
		entries[0].ID, entries[0].Stake.Percent = 0, new(20.0)
		return registerdb.EnterStake(ctx, tx, entries[0])
	}))

	form.submit("percent", "30", "source_url", ownerSource).hasStatus(http.StatusConflict).says("now: 20")
}

func TestAnOldListOfDecisionsUndoesNoVerdict(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	n.outlet("gazette")
	n.mention("1", "Premier arrêt", "gazette")
	n.mention("2", "Second arrêt", "gazette")
	waiting, err := registerdb.Matches(t.Context(), n.Store, registerdb.MatchQuery{})
	n.Must(err)
	ticked := pg.Column(waiting, func(m press.DecisionMatch) string { return fmt.Sprint("gazette/", m.ID) })
	n.Must(n.Editor.ReviewDecision(t.Context(), "gazette", waiting[0].ID, editor.Review{State: press.AttributionRejected}))

	n.signedIn().post(decisionsPath+"/review", url.Values{"matches": ticked, "verdict": {"confirmed"}}).
		says("while the list was open", "Premier arrêt").omits("Second arrêt").submit().isAt(decisionsPath)
	if shown := n.Card("gazette").Decisions; len(shown) != 1 || shown[0].Title != "Premier arrêt" {
		t.Errorf("the card has the decisions %v", shown)
	}
}

func TestAFormSentTwiceActsOnce(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	n.outlet("gazette")
	c := n.signedIn()
	requests := func(want int) {
		t.Helper()
		all, err := store.PublisherRequests(t.Context(), n.Store, false, 0, 0)
		if err != nil || len(all) != want {
			t.Fatalf("%d requests and the error %v, want %d", len(all), err, want)
		}
	}
	record := c.get(publishersPath + "/requests")
	var clicks sync.WaitGroup
	for range 3 {
		clicks.Go(func() { record.submit("domain", "gazette.test", "kind", "question").says("The request is recorded") })
	}
	clicks.Wait()
	requests(1)
	record.submit("domain", "gazette.test", "kind", "correction").omits("counted only once")
	requests(2)

	remove := c.get(gazettePath + "/remove")
	remove.submit()
	remove.submit().isAt(outletsPath).says("counted only once")
}

func TestAFileSentTwiceIsImportedOnce(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	const list = "média;site\nGazette;http://www.gazette.test/\n"
	form := n.signedIn().get(importPath)
	form.upload(list).says("1 outlet added").reload().says("1 outlet added")
	n.Must(n.Editor.Remove(t.Context(), "gazette", ""))
	form.upload(list).says("1 outlet added", "counted only once").client.get(gazettePath).hasStatus(http.StatusNotFound)
	form.upload(list + "Clairon;http://www.clairon.test/\n").says("2 outlets added").omits("counted only once")
}
