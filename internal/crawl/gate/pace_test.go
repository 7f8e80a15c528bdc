package gate_test

import (
	"io"
	"net/http"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
)

func TestP2_TheNewestArticlesFirstAndTheRestOnLaterDays(t *testing.T) {
	t.Parallel()
	const limit, articles = 6, 30
	w := newWorld(t, pagesPerDay(limit))
	site := w.outlet("gazette", articles)
	for day := 1; day <= 3; day++ {
		w.Run()
		w.runAfter(23 * time.Hour)
		if pages := pagesOf(site); len(pages) != day*limit {
			t.Fatalf("by day %d the pages requested were %v, want %d", day, pages, day*limit)
		}
		w.Advance(90 * time.Minute)
	}
	visited := articlesOf(site)
	for i, path := range visited {
		if path != articlePath(i+1) {
			t.Fatalf("articles came as %v, want the newest first and none twice", visited)
		}
	}
	w.Run()
	wantPaths(t, articlesOf(site), visited...)
	if state := w.Article("gazette", "Titre 30").PreviewState; state != press.PreviewExpired {
		t.Errorf("after 72 hours the oldest preview is %s, want expired", state)
	}
}

func TestP2_SubdomainsAndRedirectsCountButFeedsDoNot(t *testing.T) {
	t.Parallel()
	w := newWorld(t, pagesPerDay(2))
	site, sibling := w.proxy.Site("www.gazette.example"), w.proxy.Site("sport.gazette.example")
	site.Handle("/about", fakepress.Redirect(http.StatusFound, "/who"))
	wantFetch(t, w.Gate, press.KindAbout, site, "/about", allowed)
	wantFetch(t, w.twin().Gate, press.KindPreview, sibling, articlePath(1), press.RuleDailyCap)
	wantFetch(t, w.Gate, press.KindFeed, site, feedPath, allowed)
}

func TestP3_ARequestIsCutAtItsTimeLimit(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	hurried := w.Twin(append(w.options, timeout(2*time.Second))...)
	for name, step := range map[string]func(http.ResponseWriter){
		"no answer": func(http.ResponseWriter) {},
		"a trickle": func(rw http.ResponseWriter) {
			_, _ = io.WriteString(rw, " ")
			_ = http.NewResponseController(rw).Flush()
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			site, cut := w.newSite(), make(chan struct{})
			wantFetch(t, w.Gate, press.KindFeed, site, "/other", allowed) // so that robots.txt is not what times out
			site.Handle(feedPath, http.HandlerFunc(func(rw http.ResponseWriter, r *http.Request) {
				for {
					select {
					case <-r.Context().Done():
						close(cut)
						return
					case <-time.After(20 * time.Millisecond):
						step(rw)
					}
				}
			}))
			wantError(t, fetch(t, hurried.Gate, press.KindFeed, site.URL(feedPath)), "rule P3")
			select {
			case <-cut:
			case <-time.After(time.Minute):
				t.Error("the site never saw the bot hang up")
			}
		})
	}
}

func TestP4_NothingIsSentBeforeRetryAfter(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	date := func(d time.Duration) string { return time.Now().Add(d).UTC().Format(http.TimeFormat) }
	for _, tc := range []struct {
		name, path string
		answer     http.Handler
		pause      time.Duration
	}{
		// Dates come first, while the rig's clock is still the server's.
		{"a date", feedPath, fakepress.Status(429, "Retry-After", date(3*time.Hour)), 3 * time.Hour},
		{"a date on a slow clock", feedPath, fakepress.Status(503, "Date", date(-5*time.Hour), "Retry-After", date(-3*time.Hour)), 2 * time.Hour},
		{"seconds", feedPath, fakepress.Status(429, "Retry-After", "600"), 10 * time.Minute},
		{"a week", feedPath, fakepress.Status(503, "Retry-After", "604800"), 7 * press.Day},
		{"absent", feedPath, fakepress.Status(503), time.Hour},
		{"unreadable", feedPath, fakepress.Status(429, "Retry-After", "bientôt"), time.Hour},
		{"on robots.txt", robotsPath, fakepress.Status(429, "Retry-After", "7200"), 2 * time.Hour},
	} {
		t.Run(tc.name, func(t *testing.T) {
			site := w.newSite()
			sibling := w.proxy.Site("flux." + press.SiteOfHost(site.Host()))
			site.Handle(tc.path, tc.answer)
			wantRule(t, fetch(t, w.Gate, press.KindFeed, site.URL(feedPath)), press.RulePause)
			site.Handle(tc.path, fakepress.Status(http.StatusNotFound))
			w.Advance(tc.pause - time.Minute)
			wantSilence(t, func() {
				wantFetch(t, w.Gate, press.KindFeed, site, feedPath, press.RulePause)
				wantFetch(t, w.Gate, press.KindAbout, sibling, "/about", press.RulePause)
			}, site, sibling)
			w.Advance(2 * time.Minute)
			wantFetch(t, w.Gate, press.KindFeed, site, feedPath, allowed)
		})
	}
}

func TestP4_APauseEndsThePassAndTheNextOneResumes(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	site := w.outlet("gazette", 3)
	site.Handle(articlePath(1), fakepress.Status(http.StatusTooManyRequests))
	w.Run()
	wantPaths(t, articlesOf(site), articlePath(1))
	wantSilence(t, func() {
		w.runAfter(59 * time.Minute)
		w.Refresh("gazette", press.PartFeeds)
	}, site)
	w.runAfter(2 * time.Minute)
	wantPaths(t, articlesOf(site), articlePath(1), articlePath(2), articlePath(3))
}

func TestP5_ThreeRetriesThenTheNormalSchedule(t *testing.T) {
	t.Parallel()
	for _, path := range []string{feedPath, robotsPath} {
		w := newWorld(t)
		site := w.outlet("gazette", 0)
		site.Handle(path, fakepress.Status(http.StatusBadGateway))
		w.Run()
		for i, delay := range []time.Duration{time.Minute, 5 * time.Minute, 25 * time.Minute} {
			w.runAfter(delay - 20*time.Second)
			wantCount(t, site, path, i+1)
			w.runAfter(21 * time.Second)
			wantCount(t, site, path, i+2)
		}
		w.runAfter(3*time.Hour + 30*time.Minute)
		wantCount(t, site, path, 4)
		w.runAfter(3 * time.Hour)
		wantCount(t, site, path, 5)
	}
}

func TestP5_FiveFailuresEndThePassAndNoPreviewIsRetried(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	site := w.outlet("gazette", 7)
	var all []string
	for i := 1; i <= 7; i++ {
		all = append(all, articlePath(i))
		site.Handle(articlePath(i), fakepress.Status(http.StatusInternalServerError))
	}
	w.Run()
	wantPaths(t, articlesOf(site), all[:5]...)
	w.runAfter(time.Hour)
	wantPaths(t, articlesOf(site), all...)
}
