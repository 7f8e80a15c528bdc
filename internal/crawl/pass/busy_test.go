package pass_test

import (
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/testkit/expect"
)

// wordPress serves the newest of so many articles, 20 a page.
func (p paper) wordPress(published *atomic.Int64) {
	p.site.Handle(feedPath, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		page, _ := strconv.Atoi(r.URL.Query().Get("paged"))
		newest := int(published.Load()) - 20*max(page-1, 0)
		var items strings.Builder
		for n := newest; n > max(newest-20, 0); n-- {
			fmt.Fprintf(&items, `<item><title>Article %d</title><link>%s</link><description>Résumé.</description>`+
				`<enclosure type="image/jpeg" url="%s"/></item>`, n, p.site.URL(fmt.Sprint("/", n)), feedImage)
		}
		rss(`<generator>https://wordpress.org/?v=6.8</generator>`+items.String()).ServeHTTP(w, r)
	}))
}

func (p paper) feedRequests() (n int) {
	for _, request := range p.site.Requests() {
		if strings.HasPrefix(request.Path, feedPath) {
			n++
		}
	}
	return n
}

func TestR9APollGoesOnToOlderPagesUntilAKnownItem(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		fresh, wantRequests, wantArticles int
		wantGap                           bool
	}{
		"a quiet day":    {5, 1, 25, false},
		"a busy day":     {60, 4, 80, false},
		"past the limit": {200, 6, 140, true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newPaper(t)
			var published atomic.Int64
			published.Store(100)
			p.wordPress(&published)
			p.Run()
			expect.Equal(t, "requests of the first reading", p.feedRequests(), 1)

			published.Add(int64(c.fresh))
			step := p.Refresh(slug, press.PartFeeds).Steps[0]
			expect.Equal(t, "requests", p.feedRequests()-1, c.wantRequests)
			expect.Equal(t, "articles", len(p.Articles(slug)), c.wantArticles)
			expect.Equal(t, "new articles reported", step.NewArticles, c.wantArticles-20)
			expect.Equal(t, "gap", !p.feed().GapAt.IsZero(), c.wantGap)
		})
	}
}

func TestR9AnOlderPageThatFailsLeavesTheGapOnRecord(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	p.read(p.complete("pont"))
	p.site.Handle(feedPath, rss(`<link xmlns="http://www.w3.org/2005/Atom" rel="next" href="/page2.xml"/><item><title>port</title></item>`))
	p.poll()
	expect.Equal(t, "requests for the older page", p.site.Count("/page2.xml"), 1)
	expect.Equal(t, "articles", len(p.Articles(slug)), 2)
	expect.Equal(t, "state", p.feed().State, press.FeedOK)
	expect.Equal(t, "gap", p.feed().GapAt.IsZero(), false)
	expect.Mentions(t, "warning", press.Text(strings.Join(p.feed().Warnings, " ")), "404")
}

func TestR9OlderPagesObeyThePublisherOfAnOutletThatWasMerged(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	former, host := p.Site(), p.Site()
	p.Add("ancienne", former.URL("/"), host.URL(feedPath))
	host.Handle(feedPath, rss(`<item><title>pont</title></item>`))
	p.Run()
	p.Must(p.Editor.Merge(t.Context(), "ancienne", slug, ""))
	host.Handle(feedPath, during(func() {
		if _, err := p.Editor.RecordRequest(t.Context(), editor.Received{Domain: former.Host(), Kind: press.RequestWithdrawal}); err != nil {
			t.Error(err)
		}
	}, rss(`<link xmlns="http://www.w3.org/2005/Atom" rel="next" href="/page2.xml"/><item><title>port</title></item>`)))
	p.poll()
	p.Article(slug, "port")
	expect.Equal(t, "requests for the older page", host.Count("/page2.xml"), 0)
}

func TestR9AShorterIntervalTakesAWrittenAgreement(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	p.read(p.complete("pont"))
	agree := func(seconds int, reference string) error {
		return p.Editor.EditFeed(t.Context(), slug, p.feed().ID, editor.FeedEdit{IntervalSeconds: &seconds, Agreement: reference})
	}
	expect.Equal(t, "with no agreement", errors.Is(agree(1800, ""), press.ErrInvalid), true)
	expect.Equal(t, "every minute", errors.Is(agree(60, "courriel"), press.ErrInvalid), true)
	p.Must(agree(1800, "courriel du 3 mars"))
	pollEvery40Minutes := func() {
		for range 3 {
			p.Advance(40 * time.Minute)
			p.Run()
		}
	}
	pollEvery40Minutes()
	expect.Equal(t, "polls under the agreement", p.site.Count(feedPath), 4)
	p.Must(agree(0, ""))
	pollEvery40Minutes()
	expect.Equal(t, "polls once it has ended", p.site.Count(feedPath), 4)
}

func TestR7ASitemapCanCompleteAFeed(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	entry := func(name string) string {
		return `<url><loc>` + p.bare(name).Link + `</loc><news:news><news:title>` + name + `</news:title></news:news></url>`
	}
	p.site.Handle(newsPath, fakepress.Content("application/xml", `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" `+
		`xmlns:news="http://www.google.com/schemas/sitemap-news/0.9">`+entry("pont")+entry("port")+`</urlset>`))
	p.Must(p.Editor.Edit(t.Context(), slug, editor.OutletEdit{Sitemap: new(p.site.URL(newsPath)), SitemapCompletes: new(true)}))
	p.read(p.complete("pont"))
	expect.Equal(t, "articles", len(p.Articles(slug)), 2)
	expect.Equal(t, "the feed's description", p.Article(slug, "pont").Description, feedText)
}
