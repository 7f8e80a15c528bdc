package pass_test

import (
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/testkit/expect"
)

func TestACorrectedArticleIsUpdatedInPlace(t *testing.T) {
	t.Parallel()
	for name, correct := range map[string]func(*fakepress.Item){
		"new link": func(item *fakepress.Item) { item.Link += "-bis" },
		"new GUID": func(item *fakepress.Item) { item.GUID += "-bis" },
		"new tracking": func(item *fakepress.Item) {
			item.GUID, item.Link = "", item.Link+"?utm_source=rss&at_medium=x#xtor=RSS-3"
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newPaper(t)
			item := p.bare("pont")
			p.read(item)
			id := p.Article(slug, "pont").ID
			item.Title = "corrigé"
			correct(&item)
			p.read(item)

			expect.Equal(t, "articles", len(p.Articles(slug)), 1)
			expect.Equal(t, "id", p.Article(slug, "corrigé").ID, id)
			expect.Equal(t, "link", string(p.Article(slug, "corrigé").Link), item.Link)
			p.wantShown("corrigé", fromPage("pont"))
			expect.Equal(t, "visits", p.visits("pont")+p.visits("pont-bis"), 1)
		})
	}
}

func TestDistinctArticlesAreNotMerged(t *testing.T) {
	t.Parallel()
	type entry struct{ guid, title, path string }
	for name, c := range map[string]struct {
		first, second []entry
		want          int
	}{
		"a column reuses its title": {[]entry{{"a", "Édito", "/1"}}, []entry{{"b", "Édito", "/2"}}, 2},
		"one GUID for all":          {[]entry{{"x", "a", "/1"}, {"x", "b", "/2"}}, []entry{{"x", "c", "/3"}, {"x", "a", "/1"}}, 3},
		"a parameter names it":      {[]entry{{"", "a", "/lire?id=1"}}, []entry{{"", "b", "/lire?id=2"}}, 2},
		"GUIDs are ranks":           {[]entry{{"1", "b", "/2"}, {"2", "a", "/1"}}, []entry{{"1", "c", "/3"}, {"2", "b", "/2"}}, 3},
		"episodes share a page": {
			[]entry{{"1", "a", "/show"}, {"2", "b", "/show"}, {"3", "c", "/show"}},
			[]entry{{"2", "b", "/show"}, {"3", "c", "/show"}, {"4", "d", "/show"}}, 4,
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newPaper(t)
			for _, document := range [][]entry{c.first, c.second} {
				var items []fakepress.Item
				for _, e := range document {
					items = append(items, fakepress.Item{GUID: e.guid, Title: e.title, Link: p.site.URL(e.path), Image: feedImage, Description: feedText})
				}
				p.read(items...)
			}
			expect.Equal(t, "articles", len(p.Articles(slug)), c.want)
		})
	}
}

func TestAnItemWithNoLinkAndAnothersGUIDIsStoredOnce(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	linked, brief := p.complete("pont"), fakepress.Item{GUID: "id-pont", Title: "brève"}
	p.read(linked)
	linked.GUID = "id-2"
	for range 3 {
		brief.Description += "Suite. "
		p.read(linked, brief)
	}
	expect.Equal(t, "articles", len(p.Articles(slug)), 2)
}

func TestAnArticleIsOnePerOutletAndAFeedHasOneOutlet(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	item, other := p.bare("pont"), p.Site()
	p.site.Handle(frontPath, fakepress.Feed("Une", item))
	other.Handle(feedPath, fakepress.Feed("L'Écho", item))
	p.Add(slug, p.site.URL("/"), p.site.URL(frontPath))
	p.Add("echo", other.URL("/"), other.URL(feedPath), p.site.URL(feedPath+"?utm_source=echo"))
	p.read(item)

	expect.Equal(t, "feeds of the first outlet", len(p.Card(slug).Feeds), 2)
	expect.Equal(t, "its articles", len(p.Articles(slug)), 1)
	expect.Equal(t, "the other outlet's", len(p.Articles("echo")), 1)
	expect.Equal(t, "polls of the feed that both gave", p.site.Count(feedPath), 1)
	expect.Equal(t, "visits", p.visits("pont"), 1)
}

func TestAPurgedArticleDoesNotComeBack(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	p.read(p.bare("pont"))
	_, err := p.Editor.Exclude(t.Context(), p.site.Host(), true, "demande")
	p.Must(err)
	p.Must(p.Editor.Unexclude(t.Context(), p.site.Host(), "accord"))
	p.read(p.bare("port"), p.bare("pont"))

	expect.Equal(t, "articles", len(p.Articles(slug)), 1)
	p.wantShown("port", fromPage("port"))
	expect.Equal(t, "visits", p.visits("pont"), 1)
}

func TestFutureAndMissingDatesDoNotPinAnArticle(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	future, undated, later := p.complete("futur"), p.complete("sans-date"), p.complete("suite")
	future.Published = p.Now().Add(20 * press.Day)
	p.read(future, undated)
	before := p.Article(slug, "sans-date")
	later.Published = p.Now().Add(time.Hour)
	p.read(future, undated, later)

	after := p.Article(slug, "sans-date")
	expect.Equal(t, "newest", p.Articles(slug)[0].Title, "suite")
	expect.Equal(t, "declared date", p.Article(slug, "futur").PublishedAt.Unix(), future.Published.Unix())
	expect.Equal(t, "no date is invented", after.PublishedAt.IsZero(), true)
	expect.Equal(t, "listed at first sight", after.ListedAt.Unix(), before.FirstSeenAt.Unix())
	expect.Equal(t, "left unwritten", after.UpdatedAt.Unix(), before.UpdatedAt.Unix())
}
