package gate_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
)

func TestX2_CoversSubdomainsAndNoLookalike(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.exclude("https://WWW.Gazette.example/", false)
	w.exclude("blog.courrier.example", false)
	for host, rule := range map[string]press.Rule{
		"gazette.example": "X2", "a.b.gazette.example": "X2", "gazette.example.": "X2", "gazette.example:8080": "X2",
		"lagazette.example": allowed, "blog.courrier.example": "X2", "www.courrier.example": allowed,
	} {
		site := w.proxy.Site(host)
		wantFetch(t, w.Gate, press.KindFeed, site, feedPath, rule)
		if rule != allowed {
			wantPaths(t, site.Paths())
		}
	}
}

func TestX2_CoversFeedsHostedElsewhereAndOutlivesAReimport(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	site, host := w.outlet("gazette", 1), w.newSite()
	w.Add("gazette", site.URL("/"), host.URL(feedPath))
	w.exclude("gazette.example", false)
	wantSilence(t, func() {
		w.Run()
		w.Refresh("gazette", press.PartFeeds)
		w.Must(w.Editor.Remove(t.Context(), "gazette", ""))
		imported, err := w.Editor.Import(t.Context(), strings.NewReader(fmt.Sprintf(
			`<opml><body><outline text="Gazette" htmlUrl=%q xmlUrl=%q/></body></opml>`, site.URL("/"), host.URL(feedPath))))
		w.Must(err)
		if imported.FeedsAdded != 1 {
			t.Errorf("the import gave %+v, want its feed added", imported)
		}
		w.twin().Run()
	}, site, host)
}

func TestX2_CoversRedirectsAndTheFeedRecoversWithoutThem(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	site, excluded := w.outlet("gazette", 0), w.newSite()
	w.exclude(excluded.Host(), false)
	site.Handle(feedPath, fakepress.Redirect(http.StatusFound, excluded.URL(feedPath)))
	w.Run()
	site.Handle(feedPath, bareFeed(site, 1))
	w.runAfter(6 * time.Hour)
	wantCount(t, site, feedPath, 2)
	wantPaths(t, excluded.Paths())
}

func TestX2_StopsAPassUnderWayUntilItIsUndone(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	site := w.outlet("gazette", 3)
	site.Handle(articlePath(1), http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		_, err := w.Editor.Exclude(t.Context(), "gazette.example", false, "")
		wantRule(t, err, allowed)
	}))
	w.Run()
	wantPaths(t, articlesOf(site), articlePath(1))
	wantSilence(t, func() { w.runAfter(press.Day) }, site)

	w.Must(w.Editor.Unexclude(t.Context(), "gazette.example", ""))
	w.Run()
	wantCount(t, site, feedPath, 2)
	wantPaths(t, articlesOf(site), articlePath(1), articlePath(2), articlePath(3))
}

func TestX2_PurgesOnlyOnRequestAndOnlyThatSite(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.outlet("gazette", 2)
	w.outlet("lagazette", 1)
	w.Run()
	for _, step := range []struct {
		purge bool
		left  int
	}{{false, 2}, {true, 0}} {
		purged := w.exclude("gazette.example", step.purge)
		if left, others := len(w.Articles("gazette")), len(w.Articles("lagazette")); left != step.left || purged != 2-left || others != 1 {
			t.Errorf("purge=%t deleted %d, and left %d and the neighbour's %d; want %d and 1 left", step.purge, purged, left, others, step.left)
		}
	}
}
