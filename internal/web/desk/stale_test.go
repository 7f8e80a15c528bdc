package desk

import (
	"net/http"
	"sync"
	"testing"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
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
