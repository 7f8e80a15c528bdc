package gate_test

import (
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
)

func TestB1_RobotsComesFirstAndIsReadAgainAfterADay(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	site := w.newSite()
	wantFetch(t, w.Gate, press.KindAbout, site, "/about", allowed)
	site.Handle(robotsPath, fakepress.Text("User-agent: *\nDisallow: /about"))
	w.Advance(23 * time.Hour)
	wantFetch(t, w.twin().Gate, press.KindAbout, site, "/about", allowed)
	w.Advance(time.Hour)
	wantFetch(t, w.Gate, press.KindAbout, site, "/about", press.RuleRobots)
	wantPaths(t, site.Paths(), robotsPath, tdmPath, "/about", "/about", robotsPath)
}

func TestB1_PassesThatNeedAFileTogetherReadItOnce(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	site := w.newSite()
	site.Handle(robotsPath, http.HandlerFunc(func(http.ResponseWriter, *http.Request) { time.Sleep(100 * time.Millisecond) }))
	var passes sync.WaitGroup
	for range 3 {
		passes.Go(func() { wantRule(t, fetchInTurn(t, w.Gate, press.KindAbout, site.URL("/about")), allowed) })
	}
	passes.Wait()
	wantPaths(t, site.Paths(), robotsPath, tdmPath, "/about", "/about", "/about")
}

func TestB1_EveryHopIsChecked(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	site, other := w.newSite(), w.newSite()
	for i, target := range []*fakepress.Site{site, other} {
		target.Handle(robotsPath, fakepress.Text("User-agent: *\nDisallow: /private"))
		site.Handle(articlePath(i), fakepress.Redirect(http.StatusFound, target.URL("/private")))
		wantRule(t, fetch(t, w.Gate, press.KindPreview, site.URL(articlePath(i))), press.RuleRobots)
		wantCount(t, site, articlePath(i), 1)
		wantCount(t, target, "/private", 0)
	}
}

func TestB1_ARedirectedFileRulesTheOriginThatWasAsked(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	site, cdn := w.newSite(), w.newSite()
	site.Handle(robotsPath, fakepress.Redirect(http.StatusMovedPermanently, cdn.URL("/rules.txt")))
	cdn.Handle("/rules.txt", fakepress.Text("User-agent: *\nDisallow: /about"))
	wantFetch(t, w.Gate, press.KindAbout, site, "/about", press.RuleRobots)
	wantFetch(t, w.Gate, press.KindAbout, cdn, "/about", allowed)
}

func TestB1_AFileThatLedToAForbiddenPlaceIsAskedForAfresh(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	site, other := w.newSite(), w.newSite()
	w.exclude(other.Host(), false)
	site.Handle(robotsPath, fakepress.Redirect(http.StatusFound, other.URL(robotsPath)))
	wantFetch(t, w.Gate, press.KindFeed, site, feedPath, press.RuleNoRobots)
	site.Handle(robotsPath, fakepress.Text(""))
	w.Advance(press.Day)
	wantFetch(t, w.Gate, press.KindFeed, site, feedPath, allowed)
	wantPaths(t, other.Paths())
}

// robotsCase is a robots.txt, and the rules that then stop a feed and an article.
type robotsCase struct {
	name       string
	robots     http.Handler
	feed, page press.Rule
}

func runRobotsCases(t *testing.T, w *world, cases []robotsCase) {
	t.Helper()
	for _, tc := range cases {
		t.Run(tc.name, func(t *testing.T) {
			site := w.newSite()
			site.Handle(robotsPath, tc.robots)
			wantFetch(t, w.Gate, press.KindFeed, site, feedPath, tc.feed)
			wantFetch(t, w.Gate, press.KindPreview, site, articlePath(1), tc.page)
			wantCount(t, site, robotsPath, 1)
			if tc.page == allowed {
				wantCount(t, site, tdmPath, 1)
			}
		})
	}
}

func TestB1_Matching(t *testing.T) {
	t.Parallel()
	runRobotsCases(t, newWorld(t), []robotsCase{
		{"our group replaces *", fakepress.Text("User-agent: *\nDisallow: /\n\nUser-agent: kiosquebot\nDisallow: /x"), allowed, allowed},
		{"wildcard and anchor", fakepress.Text("User-agent: *\nDisallow: /*/1$"), allowed, "B1"},
		{"longest match", fakepress.Text("User-agent: *\nDisallow: /article\nAllow: /article/1"), allowed, allowed},
		{"a BOM and a bad line", fakepress.Text("\uFEFFUser-agent: *\n???\nDisallow: /article"), allowed, "B1"},
		{"policy files are exempt", fakepress.Text("User-agent: *\nDisallow: /.well-known\nDisallow: /robots.txt"), allowed, allowed},
	})
}

func TestB2_WhenRobotsCannotBeRead(t *testing.T) {
	t.Parallel()
	runRobotsCases(t, newWorld(t), []robotsCase{
		{"400", fakepress.Status(400), allowed, allowed},
		{"404 with rules in its body", answer(404, "User-agent: *\nDisallow: /"), allowed, allowed},
		{"410", fakepress.Status(410), allowed, allowed},
		{"500", fakepress.Status(500), "B2", "B2"},
		{"no answer", hangUp, "B2", "B2"},
		{"cut short", answer(200, "User-agent: *\n", "Content-Length", "999"), "B2", "B2"},
		{"407, which is a proxy's answer", fakepress.Status(407), "B2", "B2"},
		{"429", fakepress.Status(429), "P4", "P4"},
		{"503", fakepress.Status(503), "P4", "P4"},
		{"401", fakepress.Status(401), allowed, "B2"},
		{"402", fakepress.Status(402), allowed, "B2"},
		{"403", fakepress.Status(403), allowed, "B2"},
		{"451", fakepress.Status(451), allowed, "B2"},
		{"a challenge", fakepress.HTML(impervaPage), allowed, "B2"},
	})
}

func TestB2_AnOldCopyIsNoPermission(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	site := w.newSite()
	wantFetch(t, w.Gate, press.KindFeed, site, feedPath, allowed)
	site.Handle(robotsPath, fakepress.Status(http.StatusInternalServerError))
	w.Advance(press.Day)
	wantFetch(t, w.Gate, press.KindFeed, site, feedPath, press.RuleNoRobots)
	site.Handle(robotsPath, fakepress.Text(""))
	w.Advance(time.Minute)
	wantFetch(t, w.Gate, press.KindFeed, site, feedPath, allowed)
}

func TestB3_Bans(t *testing.T) {
	t.Parallel()
	runRobotsCases(t, newWorld(t), []robotsCase{
		{"the feed, by name", fakepress.Text("User-agent: KiosqueBot\nDisallow: /feed"), "B3", allowed},
		{"the site, by name", fakepress.Text("User-agent: KiosqueBot\nDisallow: /"), "B3", "B3"},
		{"all but another bot", fakepress.Text("User-agent: Googlebot\nAllow: /\n\nUser-agent: *\nDisallow: /"), "B3", "B3"},
		{"under a CDN's group", fakepress.Text("User-agent: *\nAllow: /\n\nUser-agent: *\nDisallow: /"), "B3", "B3"},
		{"all but the feed", fakepress.Text("User-agent: *\nDisallow: /\nAllow: /feed"), allowed, "B3"},
	})
}

func TestB3_OnlyABanByNameStopsFeedsHostedElsewhere(t *testing.T) {
	t.Parallel()
	for agent, polls := range map[string]int{"KiosqueBot": 0, "*": 1} {
		w := newWorld(t)
		site, host := w.outlet("gazette", 1), w.newSite()
		site.Handle(robotsPath, fakepress.Text("User-agent: "+agent+"\nDisallow: /"))
		host.Handle(feedPath, bareFeed(site, 1))
		w.Add("gazette", site.URL("/"), host.URL(feedPath))
		w.Run()
		wantPaths(t, site.Paths(), robotsPath)
		wantCount(t, host, feedPath, polls)
	}
}

func TestB4_OnlyFeedsGetTheException(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	site := w.newSite()
	site.Handle(robotsPath, fakepress.Text("User-agent: *\nDisallow: /feed\nDisallow: /spip.php?page=backend"))
	for _, path := range []string{feedPath, "/spip.php?page=backend"} {
		wantFetch(t, w.Gate, press.KindFeed, site, path, allowed)
		wantFetch(t, w.Gate, press.KindPreview, site, path, press.RuleRobots)
	}
}
