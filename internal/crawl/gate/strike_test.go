package gate_test

import (
	"net/http"
	"strconv"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
)

func wantSame[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// wantHeldFor checks that the feed gets no request until term is over, and then one.
func (w *world) wantHeldFor(t *testing.T, term time.Duration, site *fakepress.Site) {
	t.Helper()
	before := site.Count(feedPath)
	w.runAfter(term - time.Hour)
	wantCount(t, site, feedPath, before)
	w.runAfter(time.Hour + time.Minute)
	wantCount(t, site, feedPath, before+1)
}

func (w *world) lift(domain string) {
	w.T.Helper()
	w.Must(w.Editor.Lift(w.T.Context(), domain, "the publisher has let the bot in"))
}

func TestX1_AFeedsHoldGrowsWhileItIsRepeatedAndASuccessClearsIt(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	site := w.outlet("gazette", 0)
	site.Handle(feedPath, fakepress.HTML(impervaPage))
	w.Run()
	for _, days := range []time.Duration{1, 7, 30} {
		w.wantHeldFor(t, days*press.Day, site)
	}
	site.Handle(feedPath, bareFeed(site, 0))
	w.wantHeldFor(t, 30*press.Day, site)
	wantSame(t, "status after a success", w.Card("gazette").Status, press.StatusActive)

	site.Handle(feedPath, fakepress.Status(http.StatusForbidden))
	w.runAfter(6 * time.Hour)
	w.wantHeldFor(t, press.Day, site)
}

func TestX1_OnlyAPageThatIsServedClearsThePagesCount(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	site := w.newSite()
	site.Handle("/closed", fakepress.Status(http.StatusForbidden))
	site.Handle("/open", fakepress.HTML("<p>Bonjour</p>"))
	site.Handle(feedPath, bareFeed(site, 0))
	site.Handle(robotsPath, fakepress.Text(""))
	for _, step := range []struct {
		kind press.Kind
		path string
		days time.Duration
	}{
		{press.KindAbout, "/open", 1}, {press.KindFeed, feedPath, 7}, {press.KindAbout, "/missing", 30}, {press.KindAbout, "/open", 1},
	} {
		wantFetch(t, w.Gate, step.kind, site, step.path, allowed)
		wantRule(t, fetch(t, w.Gate, press.KindAbout, site.URL("/closed")), press.RuleRefusal)
		w.Advance(step.days*press.Day - time.Hour)
		wantFetch(t, w.Gate, press.KindAbout, site, "/open", press.RuleRefusal)
		w.Advance(2 * time.Hour)
	}
}

func TestX1_HeldPreviewsResumeWithinTheirThreeDays(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	site := w.outlet("gazette", 3)
	site.Handle(articlePath(1), fakepress.Status(http.StatusPaymentRequired))
	w.Run()
	w.runAfter(23 * time.Hour)
	wantPaths(t, articlesOf(site), articlePath(1))
	w.runAfter(2 * time.Hour)
	wantPaths(t, articlesOf(site), articlePath(1), articlePath(2), articlePath(3))
	wantSame(t, "the refused article", w.Article("gazette", "Titre 1").PreviewState, press.PreviewFailed)
	wantSame(t, "a held article", w.Article("gazette", "Titre 3").Description, "Chapeau du sujet 3.")
}

func TestX1_PreviewsThatAHoldOutlastsNameIt(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	site := w.outlet("gazette", 3)
	site.Handle(articlePath(1), fakepress.Status(http.StatusPaymentRequired))
	site.Handle(articlePath(2), fakepress.Status(http.StatusPaymentRequired))
	w.Run()
	w.runAfter(25 * time.Hour)
	w.runAfter(8 * press.Day)
	wantPaths(t, articlesOf(site), articlePath(1), articlePath(2))
	article := w.Article("gazette", "Titre 3")
	wantSame(t, "state", article.PreviewState, press.PreviewWithheld)
	wantSame(t, "rule", press.Rule(article.PreviewRule), press.RuleRefusal)
}

func TestX1_PreviewsHeldByARefusedRobotsResumeOnceItIsRead(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	site := w.outlet("gazette", 1)
	site.Handle(robotsPath, fakepress.Status(http.StatusForbidden))
	w.Run()
	wantPaths(t, pagesOf(site))
	site.Handle(robotsPath, fakepress.Text(""))
	w.runAfter(25 * time.Hour)
	w.Run()
	wantPaths(t, articlesOf(site), articlePath(1))
}

func TestX1_AHomePageClosedForGoodDoesNotKeepPreviewsHeld(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	site := w.outlet("gazette", 1)
	site.Handle("/", fakepress.Status(http.StatusForbidden))
	w.Run()
	w.runAfter(press.Day + time.Minute)
	w.runAfter(time.Hour)
	w.runAfter(20 * press.Day)
	wantPaths(t, pagesOf(site), "/", articlePath(1), "/")
	wantSame(t, "status", w.Card("gazette").Status, press.StatusActive)
}

func TestX7_TheThird410RetiresAFeedAndEditorsAreTold(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	site := w.outlet("gazette", 0)
	site.Handle(feedPath, fakepress.Status(http.StatusGone))
	w.Run()
	w.Refresh("gazette", press.PartFeeds)
	wantCount(t, site, feedPath, 1)
	wantPaths(t, pagesOf(site), "/")
	for _, days := range []time.Duration{1, 7} {
		card := w.Card("gazette")
		wantSame(t, "status", card.Status, press.StatusActive)
		wantSame(t, "state", card.Feeds[0].State, press.FeedFailing)
		w.wantHeldFor(t, days*press.Day, site)
	}
	w.runAfter(90 * press.Day)
	wantCount(t, site, feedPath, 3)
	feed := w.Card("gazette").Feeds[0]
	wantSame(t, "state", feed.State, press.FeedGone)
	wantSame(t, "problem", feed.Problem(w.Now()), press.ProblemBroken)
	edits, err := store.Edits(t.Context(), w.Store, "gazette", 0, 1)
	w.Must(err)
	wantSame(t, "last edit", edits[0].Action, "retire feed")

	site.Handle(feedPath, bareFeed(site, 0))
	w.Refresh("gazette", press.PartFeeds)
	wantSame(t, "state after a refresh", w.Card("gazette").Feeds[0].State, press.FeedOK)
}

func TestX7_OnlyAnswersOf410SinceTheLastSuccessCount(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	site := w.outlet("gazette", 0)
	gone, forbidden := fakepress.Status(http.StatusGone), fakepress.Status(http.StatusForbidden)
	answers := []http.Handler{gone, gone, bareFeed(site, 0), gone, forbidden, gone}
	for _, answer := range answers {
		site.Handle(feedPath, answer)
		w.runAfter(31 * press.Day)
	}
	wantCount(t, site, feedPath, len(answers))
	wantSame(t, "state", w.Card("gazette").Feeds[0].State, press.FeedFailing)
}

func TestStrict_TheFirst410RetiresAFeed(t *testing.T) {
	t.Parallel()
	w := newWorld(t, strict)
	site := w.outlet("gazette", 0)
	site.Handle(feedPath, fakepress.Status(http.StatusGone))
	w.Run()
	w.runAfter(90 * press.Day)
	wantCount(t, site, feedPath, 1)
	wantSame(t, "state", w.Card("gazette").Feeds[0].State, press.FeedGone)
}

func TestP4_APauseLastsSevenDaysAtMost(t *testing.T) {
	t.Parallel()
	for name, value := range map[string]string{
		"a Unix time": strconv.FormatInt(time.Now().Unix(), 10),
		"a far date":  "Fri, 31 Dec 9999 23:59:59 GMT",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t)
			site := w.outlet("gazette", 0)
			site.Handle(feedPath, fakepress.Status(http.StatusTooManyRequests, "Retry-After", value))
			w.Run()
			w.wantHeldFor(t, 7*press.Day, site)
		})
	}
}

func TestP4_APauseShowsInTheStatusAndCanBeLifted(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		host, path string
		scope      press.Scope
	}{
		"on the feed":                {"www.gazette.example", feedPath, press.ScopeSite},
		"on robots.txt":              {"www.gazette.example", robotsPath, press.ScopeSite},
		"on a feed hosted elsewhere": {"feeds.relais.example", feedPath, press.ScopeFeed},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t)
			home, host := w.proxy.Site("www.gazette.example"), w.proxy.Site(c.host)
			w.Add("gazette", home.URL("/"), host.URL(feedPath))
			host.Handle(c.path, fakepress.Status(http.StatusServiceUnavailable, "Retry-After", "172800"))
			w.Run()
			detail := w.Card("gazette").StatusDetail
			if detail == nil {
				t.Fatal("the status shows no pause")
			}
			wantSame(t, "rule", detail.Rule, press.RulePause)
			wantSame(t, "scope", detail.Scope, c.scope)
			wantSame(t, "length", detail.Until.Sub(w.Now()).Round(time.Hour), 2*press.Day)

			host.Handle(robotsPath, fakepress.Text(""))
			host.Handle(feedPath, bareFeed(home, 1))
			w.lift("gazette.example")
			w.Run()
			wantSame(t, "detail once lifted", w.Card("gazette").StatusDetail, nil)
			wantPaths(t, articlesOf(home), articlePath(1))
		})
	}
}
