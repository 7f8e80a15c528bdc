package gate_test

import (
	"errors"
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
)

func TestStrict_AnyRefusalOr429StopsTheWholeSite(t *testing.T) {
	t.Parallel()
	w := newWorld(t, strict)
	for _, status := range []int{http.StatusForbidden, http.StatusTooManyRequests} {
		for _, path := range []string{robotsPath, feedPath, "/about"} {
			t.Run(fmt.Sprint(status, " on ", path[1:]), func(t *testing.T) {
				site := w.newSite()
				site.Handle(path, fakepress.Status(status, "Retry-After", "1"))
				wantRule(t, errors.Join(
					fetch(t, w.Gate, press.KindFeed, site.URL(feedPath)),
					fetch(t, w.Gate, press.KindAbout, site.URL("/about"))), press.RuleRefusal)
				site.Handle(path, fakepress.Status(http.StatusNotFound))
				w.Advance(press.RefusalTerm - time.Hour)
				wantSilence(t, func() { wantFetch(t, w.Gate, press.KindFeed, site, "/feed/sport", press.RuleRefusal) }, site)
				w.Advance(2 * time.Hour)
				wantFetch(t, w.Gate, press.KindFeed, site, feedPath, allowed)
			})
		}
	}
}

func TestStrict_AFailingRobotsClosesItsOriginForADay(t *testing.T) {
	t.Parallel()
	w := newWorld(t, strict)
	site := w.outlet("gazette", 0)
	site.Handle(robotsPath, fakepress.Status(http.StatusInternalServerError))
	w.Run()
	site.Handle(robotsPath, fakepress.Text(""))
	w.runAfter(23 * time.Hour)
	w.Refresh("gazette", press.PartPolicy)
	w.Refresh("gazette", press.PartFeeds)
	wantPaths(t, site.Paths(), robotsPath)
	w.runAfter(2 * time.Hour)
	wantCount(t, site, feedPath, 1)
}

func TestStrict_P2CountsEveryRequest(t *testing.T) {
	t.Parallel()
	w := newWorld(t, strict, pagesPerDay(3))
	site := w.outlet("gazette", 2)
	w.Run()
	w.runAfter(6 * time.Hour)
	wantPaths(t, site.Paths(), robotsPath, tdmPath, feedPath)
}

func TestStrict_B4DoesNotApply(t *testing.T) {
	t.Parallel()
	runRobotsCases(t, newWorld(t, strict), []robotsCase{
		{"a * rule on the feed", fakepress.Text("User-agent: *\nDisallow: /feed"), press.RuleRobots, allowed},
	})
}
