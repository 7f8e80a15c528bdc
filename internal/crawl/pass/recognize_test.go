package pass_test

import (
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/crawl/gate"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/testkit/expect"
)

const frontPath = "/une.xml"

// front gives the outlet a second feed, or changes it.
func (p paper) front(items ...fakepress.Item) {
	p.site.Handle(frontPath, fakepress.Feed("Une", items...))
	p.Add(slug, p.site.URL("/"), p.site.URL(frontPath))
}

func TestAnotherFeedTakesOverTheArticlesOfARemovedOne(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	item := p.complete("pont")
	p.read(item)
	p.Must(p.Editor.RemoveFeed(t.Context(), slug, p.feed().ID, ""))
	item.Title = "corrigé"
	p.front(item)
	p.poll()
	p.wantShown("corrigé", shown{Image: feedImage, Description: feedText, State: press.PreviewNotNeeded})
	expect.Equal(t, "articles", len(p.Articles(slug)), 1)
}

func TestACorrectedDateMovesAnArticleInLists(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	item, yesterday := p.complete("pont"), p.Now().Add(-press.Day)
	item.Published = yesterday.AddDate(-1, 0, 0)
	p.read(item)
	item.Published = yesterday
	p.read(item)
	expect.Equal(t, "listed at", p.Article(slug, "pont").ListedAt.Unix(), yesterday.Unix())
}

func TestASmallNumberIsOneArticleInTwoFeedsOnlyWithTheSameDate(t *testing.T) {
	t.Parallel()
	for later, want := range map[time.Duration]int{0: 1, time.Minute: 2} {
		p := newPaper(t)
		item := p.complete("pont")
		item.GUID, item.Published = "48213", p.Now()
		p.read(item)
		item.Link, item.Published = item.Link+"-bis", item.Published.Add(later)
		p.front(item)
		p.poll()
		expect.Equal(t, "articles", len(p.Articles(slug)), want)
	}
}

func TestAFeedWithdrawsItsOwnImageButNotOneThatAnotherLent(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	lent, own := p.described("pont"), p.complete("port")
	p.site.Handle(pagePath("pont"), fakepress.HTML("<head></head>"))
	p.read(lent, own)
	p.front(p.complete("pont"))
	p.poll()
	lent.Title, own.Image = "corrigé", ""
	p.read(lent, own)
	expect.Equal(t, "the lent image", p.Article(slug, "corrigé").Image, feedImage)
	expect.Equal(t, "the withdrawn image", p.Article(slug, "port").Image, "")
}

func TestATombstoneStopsItsArticleButNotALaterOneThatReusesAKey(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		guid, link string
		redated    bool
		want       int
	}{
		"redated":            {"", "", true, 0},
		"new GUID":           {"-bis", "", false, 0},
		"new link":           {"", "-bis", false, 0},
		"the address reused": {"-bis", "", true, 1},
		"the GUID reused":    {"", "-bis", true, 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newPaper(t, func(config *gate.Config) { config.Conduct.ArticleRetention = 10 * press.Day })
			item := p.complete("meteo")
			item.Published = p.Now()
			p.read(item)
			p.Advance(11 * press.Day)
			p.Run()
			item.GUID, item.Link = item.GUID+c.guid, item.Link+c.link
			if c.redated {
				item.Published = p.Now().Add(time.Hour)
			}
			for range 2 {
				item.Title += " bis"
				p.read(item)
				expect.Equal(t, "articles", len(p.Articles(slug)), c.want)
			}
		})
	}
}

func TestMergingOutletsKeepsOneOfAnArticleThatChangedDomain(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	old := p.Site()
	moved, unrelated := p.complete("pont"), p.complete("port")
	moved.Link, unrelated.Link, unrelated.Title = old.URL("/pont"), old.URL("/quai"), "quai"
	old.Handle(feedPath, fakepress.Feed("L'Ancienne", moved, unrelated))
	p.Add("ancienne", old.URL("/"), old.URL(feedPath))
	p.read(p.complete("pont"), p.complete("port"))
	p.Must(p.Editor.Merge(t.Context(), "ancienne", slug, ""))
	expect.Equal(t, "articles", len(p.Articles(slug)), 3)
}

func TestANewGUIDIsRememberedWithoutShowingAsAnEdit(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	item := p.complete("pont")
	p.read(item)
	item.GUID = "id-2"
	p.read(item)
	var edits int
	p.Must(p.DB.Pool().QueryRow(t.Context(), `SELECT count(*) FROM changes WHERE article_id IS NOT NULL AND action = 'edited'`).Scan(&edits))
	expect.Equal(t, "edits in the changes stream", edits, 0)

	item.Title, item.Link = "corrigé", item.Link+"-bis"
	p.read(item)
	expect.Equal(t, "articles", len(p.Articles(slug)), 1)
}

func TestMergedOutletsShareTheArticlesOfASiteThatChangedDomain(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	old := paper{Rig: p.Rig, site: p.Site()}
	before, after := old.complete("pont"), p.complete("pont")
	before.GUID, after.GUID = before.Link, after.Link
	old.publish(before)
	p.Add("ancienne", old.site.URL("/"), old.site.URL(feedPath))
	p.read(after)
	p.Must(p.Editor.Merge(t.Context(), "ancienne", slug, ""))
	old.read(before, old.complete("port"))
	expect.Equal(t, "articles", len(p.Articles(slug)), 2)
}
