package pass_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/testkit/expect"
)

func (p paper) exec(statement string) {
	p.T.Helper()
	_, err := p.DB.Pool().Exec(p.T.Context(), statement)
	p.Must(err)
}

func TestAnUnchangedItemIsNotLookedUpAgain(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	p.read(p.complete("pont"))
	// Only a poll that looked for the article would find it missing.
	p.exec(`DELETE FROM articles`)
	p.read(p.complete("port"), p.complete("pont"))
	p.read(p.complete("quai"), p.complete("pont"))
	expect.Equal(t, "articles", len(p.Articles(slug)), 2)
	expect.Equal(t, "a gap is reported", p.feed().GapAt.IsZero(), true)
}

// Two outlets publish the same history in two feeds, and one is made to read every item at every poll.
func TestSkippingUnchangedItemsChangesNothing(t *testing.T) {
	t.Parallel()
	for seed := range uint64(3) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			p := newPaper(t)
			control, room := p.Site(), newsroom{random: rand.New(rand.NewPCG(seed, 1)), pages: p.Site()}
			p.Add(slug, p.site.URL("/"), p.site.URL(frontPath))
			p.Add("temoin", control.URL("/"), control.URL(feedPath), control.URL(frontPath))
			var news, front []fakepress.Item
			for round := range 25 {
				news = room.revise(news, front)
				front = room.revise(front, news)
				for _, site := range []*fakepress.Site{p.site, control} {
					site.Handle(feedPath, fakepress.Feed("La Gazette", news...))
					site.Handle(frontPath, fakepress.Feed("La Gazette", front...))
				}
				p.exec(`UPDATE feeds SET settled = NULL WHERE outlet_id = (SELECT id FROM outlets WHERE slug = 'temoin')`)
				p.poll()
				if diff := cmp.Diff(p.contents("temoin"), p.contents(slug)); diff != "" {
					t.Fatalf("after poll %d (-read whole +with skips):\n%s", round, diff)
				}
			}
		})
	}
}

type newsroom struct {
	random *rand.Rand
	pages  *fakepress.Site
}

// revise gives a feed a new item, then corrects, repeats or moves one, or borrows one from the other feed.
func (n newsroom) revise(items, other []fakepress.Item) []fakepress.Item {
	unique := func(prefix string) string { return fmt.Sprint(prefix, n.random.Uint32()) }
	maybe := func(prefix string) string { return []string{"", unique(prefix)}[n.random.IntN(2)] }
	items = slices.Insert(items, 0, fakepress.Item{
		GUID: maybe("article-"), Link: unique(n.pages.URL("/")), Title: unique("Titre "),
		Image: maybe("http://images.example/"), Description: maybe("Résumé "),
	})
	switch item := &items[n.random.IntN(len(items))]; n.random.IntN(7) {
	case 0:
		item.Title += " bis"
	case 1:
		item.GUID = unique("article-")
	case 2:
		item.Link = unique(n.pages.URL("/"))
	case 3:
		item.Image = maybe("http://images.example/")
	case 4:
		*item, items[0] = items[0], *item
	case 5:
		items = slices.Insert(items, n.random.IntN(len(items)), fakepress.Item{GUID: item.GUID, Link: item.Link, Title: item.Title + " corrigé"})
	case 6:
		items = slices.Insert(items, 0, other[:min(len(other), 1)]...)
	}
	return items[:min(len(items), 8)]
}

func (p paper) contents(slug string) (lines []string) {
	for _, a := range p.Articles(slug) {
		lines = append(lines, fmt.Sprintf("%s|%s|%s|%s", a.Title, a.Link, a.Image, a.Description))
	}
	slices.Sort(lines)
	return lines
}

func TestAnItemKeptOutByAnExclusionComesInOnceItIsLifted(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	exclude := func() { _, _ = p.Editor.Exclude(t.Context(), p.site.Host(), false, "") }
	p.site.Handle(feedPath, during(exclude, fakepress.Feed("La Gazette", p.complete("pont"))))
	p.poll()
	expect.Equal(t, "articles while excluded", len(p.Articles(slug)), 0)

	p.Must(p.Editor.Unexclude(t.Context(), p.site.Host(), ""))
	p.read(p.complete("port"), p.complete("pont"))
	expect.Equal(t, "articles", len(p.Articles(slug)), 2)
}

func TestAFeedMovedDuringItsPollGivesItsArticlesToItsNewOutlet(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	p.Add("echo", p.Site().URL("/"))
	id := p.feed().ID
	move := func() { _ = p.Editor.EditFeed(t.Context(), slug, id, editor.FeedEdit{Media: new("echo")}) }
	p.site.Handle(feedPath, during(move, fakepress.Feed("La Gazette", p.complete("pont"))))
	p.poll()
	expect.Equal(t, "polls (R1)", p.site.Count(feedPath), 1)

	p.read(p.complete("pont"))
	expect.Equal(t, "the old outlet's articles", len(p.Articles(slug)), 0)
	expect.Equal(t, "the new outlet's", len(p.Articles("echo")), 1)
}

func TestAFeedReaddressedDuringItsPollIsReadAtItsNewAddress(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	id := p.feed().ID
	readdress := func() {
		_ = p.Editor.EditFeed(t.Context(), slug, id, editor.FeedEdit{URL: new(p.site.URL(frontPath))})
	}
	p.site.Handle(feedPath, during(readdress, fakepress.Feed("La Gazette")))
	p.site.Handle(frontPath, fakepress.Feed("La Gazette", p.complete("pont")))
	p.poll()
	expect.Equal(t, "articles", len(p.Articles(slug)), 1)
	expect.Equal(t, "state", p.feed().State, press.FeedOK)
}
