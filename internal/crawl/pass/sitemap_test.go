package pass_test

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/crawl/gate"
	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/registerdb"
	"github.com/kiosque/kiosque/internal/testkit/expect"
	"github.com/kiosque/kiosque/internal/testkit/rig"
)

const (
	indexPath = "/sitemap.xml"
	newsPath  = "/sitemap-news.xml.gz"
)

// newFeedless returns an outlet with no feed, whose robots.txt leads to an index, and that to a news sitemap.
func newFeedless(t *testing.T, options ...rig.Option) paper {
	t.Helper()
	r := rig.New(t, options...)
	p := paper{Rig: r, site: r.Site()}
	r.Add(slug, p.site.URL("/"))
	p.robots("")
	p.site.Handle(indexPath, fakepress.SitemapIndex(p.site.URL("/sitemap-2019.xml"), p.site.URL(newsPath)))
	p.site.Handle(newsPath, fakepress.NewsSitemap(p.illustrated("a")))
	return p
}

func (p paper) robots(rules string) {
	p.site.Handle("/robots.txt", fakepress.Text(rules+"\nSitemap: "+p.site.URL(indexPath)))
}

func (p paper) setSitemap(address string) {
	p.T.Helper()
	p.Must(p.Editor.Edit(p.T.Context(), slug, editor.OutletEdit{Sitemap: &address}))
}

func (p paper) runAfter(d time.Duration) {
	p.T.Helper()
	p.Advance(d)
	p.Run()
}

func (p paper) sitemapRequests() []string {
	return slices.DeleteFunc(p.site.Paths(), func(path string) bool { return !strings.HasPrefix(path, "/sitemap") })
}

func (p paper) sourceState(name press.SourceName) press.SourceState {
	p.T.Helper()
	sources, err := registerdb.Sources(p.T.Context(), p.Store)
	p.Must(err)
	return sources[slices.IndexFunc(sources, func(s press.Source) bool { return s.Name == name })].State
}

func TestR7ASitemapIsReadOnlyWhileAnEditorHasItOn(t *testing.T) {
	t.Parallel()
	p := newFeedless(t)
	p.Run()
	expect.Equal(t, "requests by default", len(p.sitemapRequests()), 0)
	expect.Equal(t, "source by default", p.sourceState(press.SourceSitemaps), press.SourceNotConfigured)

	p.setSitemap(editor.FromRobots)
	p.Run()
	expect.Equal(t, "requests", fmt.Sprint(p.sitemapRequests()), fmt.Sprint([]string{indexPath, newsPath}))
	expect.Equal(t, "readings of robots.txt", p.site.Count("/robots.txt"), 1)
	expect.Equal(t, "description", string(p.Article(slug, "a").Description), pageText("a"))
	expect.Equal(t, "source", p.sourceState(press.SourceSitemaps), press.SourceOK)
	drafts, err := store.Drafts(t.Context(), p.Store)
	p.Must(err)
	expect.Equal(t, "feeds to export", len(drafts[0].Feeds), 0)

	p.setSitemap(editor.FromRobots)
	p.runAfter(3 * time.Hour)
	expect.Equal(t, "requests within the interval", len(p.sitemapRequests()), 2)
	p.runAfter(3 * time.Hour)
	requests := p.site.Requests()
	expect.Equal(t, "second poll", fmt.Sprint(requests[len(requests)-1].Path, " ", requests[len(requests)-1].Status), newsPath+" 304")

	p.site.Handle(newsPath, fakepress.NewsSitemap(p.illustrated("a"), p.illustrated("b")))
	expect.Equal(t, "new at a refresh", p.Refresh(slug, press.PartFeeds).Steps[0].NewArticles, 1)
	expect.Equal(t, "gap", p.feed().GapAt.IsZero(), true)
	expect.Equal(t, "its newest item is unknown", p.feed().NewestItemAt.IsZero(), false)

	p.setSitemap(editor.Off)
	p.runAfter(press.Day)
	expect.Equal(t, "requests once off", len(p.sitemapRequests()), 6)
	expect.Equal(t, "articles once off", len(p.Articles(slug)), 2)
	expect.Equal(t, "source once off", p.sourceState(press.SourceSitemaps), press.SourceNotConfigured)
}

func TestR7AFeedReplacesTheSitemap(t *testing.T) {
	t.Parallel()
	p := newFeedless(t)
	p.setSitemap(p.site.URL(newsPath))
	p.Run()
	p.site.Handle("/", fakepress.HTML(`<link rel="alternate" type="application/rss+xml" href="`+feedPath+`">`))
	p.publish(p.complete("a"))
	p.Refresh(slug, press.PartFacts)
	p.runAfter(6 * time.Hour)
	expect.Equal(t, "sitemap requests", len(p.sitemapRequests()), 1)
	expect.Equal(t, "rule", p.Card(slug).Feeds[0].Rule, press.Text(press.RuleOptIn))
	expect.Equal(t, "feed", p.Card(slug).Feeds[1].State, press.FeedOK)
	expect.Equal(t, "articles", len(p.Articles(slug)), 1)
	if err := p.Editor.Edit(t.Context(), slug, editor.OutletEdit{Sitemap: new(editor.FromRobots)}); !errors.Is(err, press.ErrConflict) {
		t.Errorf("turning it on beside a feed: got %v", err)
	}
}

func TestR7ASitemapObeysTheRulesOfPages(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		arrange  func(paper)
		rule     press.Rule
		requests int
	}{
		"no exception in robots.txt": {func(p paper) { p.robots("User-agent: *\nDisallow: " + indexPath) }, press.RuleRobots, 0},
		"a disallowed child":         {func(p paper) { p.robots("User-agent: *\nDisallow: " + newsPath) }, press.RuleRobots, 2},
		"robots.txt refused":         {func(p paper) { p.site.Handle("/robots.txt", fakepress.Status(http.StatusForbidden)) }, press.RuleNoRobots, 0},
		"the sitemap refused":        {func(p paper) { p.site.Handle(indexPath, fakepress.Status(http.StatusForbidden)) }, press.RuleRefusal, 1},
		"a page refused": {func(p paper) {
			p.site.Handle("/", fakepress.Status(http.StatusForbidden))
			p.Run()
		}, press.RuleRefusal, 0},
		"a pause": {func(p paper) {
			p.site.Handle(newsPath, fakepress.Status(http.StatusTooManyRequests, "Retry-After", "86400"))
		}, press.RulePause, 2},
		"an exclusion": {func(p paper) {
			p.Must(store.Exclude(p.T.Context(), p.Store, press.Exclusion{Domain: press.Place(p.site.Host()), Rule: press.RuleExclusion}))
		}, press.RuleExclusion, 0},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newFeedless(t)
			test.arrange(p)
			p.setSitemap(editor.FromRobots)
			p.Run()
			p.runAfter(6 * time.Hour)
			expect.Equal(t, "rule", p.feed().Rule, press.Text(test.rule))
			expect.Equal(t, "requests in two polls", len(p.sitemapRequests()), test.requests)
			expect.Equal(t, "articles", len(p.Articles(slug)), 0)
		})
	}
}

func TestR7ABanAtHomeStopsASitemapAndOffersHostedElsewhere(t *testing.T) {
	t.Parallel()
	p := newFeedless(t)
	p.robots("User-agent: KiosqueBot\nDisallow: /")
	elsewhere := p.Site()
	p.setSitemap(elsewhere.URL(newsPath))
	p.setOffers(elsewhere.URL(offersPath))
	p.Run()
	expect.Equal(t, "sitemap's rule", p.feed().Rule, press.Text(press.RuleBan))
	expect.Equal(t, "offers' rule", p.offers().Page.Rule, press.Text(press.RuleBan))
	expect.Equal(t, "requests", len(elsewhere.Requests()), 0)
}

func TestR7APollIsBoundedAndOutlivesABadDocument(t *testing.T) {
	t.Parallel()
	p := newFeedless(t, func(config *gate.Config) { config.Conduct.PagesPerDay = 1 })
	elsewhere := p.Site()
	children := []string{elsewhere.URL("/news.xml"), p.site.URL("/sitemap-news-gone.xml")}
	for i := range 8 {
		path := fmt.Sprintf("/sitemap-news-%d.xml", i)
		children = append(children, p.site.URL(path))
		p.site.Handle(path, fakepress.NewsSitemap(p.illustrated(fmt.Sprint(i)), fakepress.Item{Title: "Ailleurs", Link: elsewhere.URL("/a")}))
	}
	p.site.Handle(indexPath, fakepress.SitemapIndex(children...))
	p.setSitemap(editor.FromRobots)
	p.Run()
	expect.Equal(t, "requests", len(p.sitemapRequests()), press.MaxSitemapRequests)
	expect.Equal(t, "requests to another site", len(elsewhere.Requests()), 0)
	expect.Equal(t, "articles", len(p.Articles(slug)), 3)
	for _, warning := range []string{"left out", "404", "another site"} {
		expect.Mentions(t, "warnings", press.Text(fmt.Sprint(p.feed().Warnings)), warning)
	}

	p.runAfter(6 * time.Hour)
	expect.Equal(t, "requests once the pages' cap is reached", len(p.sitemapRequests()), 2*press.MaxSitemapRequests)
}

func TestR7APollResumesAfterALongCrawlDelay(t *testing.T) {
	t.Parallel()
	p := newFeedless(t)
	p.robots("User-agent: *\nCrawl-delay: 5.3")
	p.setSitemap(editor.FromRobots)
	p.Must(p.Worker.Drain(t.Context(), crawl.Selection{Urgent: true, Also: []press.Kind{press.KindSitemap}}))
	expect.Equal(t, "requests", fmt.Sprint(p.site.Paths()), fmt.Sprint([]string{"/robots.txt", indexPath, newsPath}))
	requests := p.site.Requests()
	if gap := requests[2].Start.Sub(requests[1].Start); gap < 5300*time.Millisecond {
		t.Errorf("the second document came after %s", gap)
	}
	expect.Equal(t, "articles", len(p.Articles(slug)), 1)
}

func TestASitemapWithNoNewsSaysSo(t *testing.T) {
	t.Parallel()
	for want, answer := range map[string]http.Handler{
		"not a news sitemap":        fakepress.Text("<urlset><url><loc>/contact</loc></url></urlset>"),
		"not a sitemap":             fakepress.HTML("<p>Introuvable"),
		"no news sitemap was found": fakepress.SitemapIndex(indexPath),
	} {
		p := newFeedless(t)
		p.site.Handle(indexPath, answer)
		p.setSitemap(editor.FromRobots)
		p.Run()
		expect.Equal(t, "state", p.feed().State, press.FeedFailing)
		expect.Equal(t, "requests", len(p.sitemapRequests()), 1)
		expect.Mentions(t, "detail", p.feed().Detail, want)
	}
}
