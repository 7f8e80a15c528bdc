package gate_test

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/crawl/gate"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/testkit/rig"
)

func TestP1_ProcessesSubdomainsAndRedirectsShareOneSpacing(t *testing.T) {
	t.Parallel()
	const gap = 40 * time.Millisecond
	w := newWorld(t, spacing(gap))
	var sites []*fakepress.Site
	var processes sync.WaitGroup
	for _, name := range []string{"www", "flux", "moncompte"} {
		site, twin := w.proxy.Site(name+".gazette.example"), w.twin()
		sites = append(sites, site)
		site.Handle(feedPath, fakepress.Redirect(http.StatusFound, "/slow"))
		site.Handle("/slow", http.HandlerFunc(func(http.ResponseWriter, *http.Request) { time.Sleep(2 * gap) }))
		processes.Go(func() {
			for range 2 {
				wantRule(t, fetchInTurn(t, twin.Gate, press.KindFeed, site.URL(feedPath)), allowed)
			}
		})
	}
	processes.Wait()
	for _, site := range sites {
		wantCount(t, site, "/slow", 2)
	}
	wantSpacing(t, gap, sites...)
}

func TestP1_TwoWorkersSendEachRequestOnce(t *testing.T) {
	t.Parallel()
	const gap = 20 * time.Millisecond
	w := newWorld(t, spacing(gap))
	site := w.outlet("gazette", 3)
	var processes sync.WaitGroup
	for _, twin := range []*rig.Rig{w.twin(), w.twin()} {
		processes.Go(func() { wantRule(t, twin.Worker.Drain(t.Context(), crawl.Selection{}), allowed) })
	}
	processes.Wait()
	wantCount(t, site, feedPath, 1)
	wantPaths(t, articlesOf(site), articlePath(1), articlePath(2), articlePath(3))
	wantSpacing(t, gap, site)
}

func TestP1_TheLongerOfSpacingAndCrawlDelayWins(t *testing.T) {
	t.Parallel()
	w := newWorld(t, spacing(50*time.Millisecond))
	for delay, least := range map[string]time.Duration{"0.2": 200 * time.Millisecond, "0.001": 50 * time.Millisecond} {
		site := w.newSite()
		sibling := w.proxy.Site("flux." + press.SiteOfHost(site.Host()))
		site.Handle(robotsPath, fakepress.Text("User-agent: *\nCrawl-delay: "+delay))
		wantFetch(t, w.Gate, press.KindFeed, site, feedPath, allowed)
		wantFetch(t, w.twin().Gate, press.KindFeed, sibling, feedPath, allowed)
		wantSpacing(t, least, site, sibling)
	}
}

func TestP1_TheAssembleeGetsThirtySeconds(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	site, sibling := w.proxy.Site("www."+press.AssembleeSite), w.proxy.Site("data."+press.AssembleeSite)
	started := time.Now()
	for _, asked := range []*fakepress.Site{site, sibling} {
		err := fetch(t, w.twin().Gate, press.KindFeed, asked.URL(feedPath))
		if wait, ok := errors.AsType[*gate.Wait](err); !ok || wait.Delay < 30*time.Second-time.Since(started) {
			t.Errorf("got %v, want to wait out 30 s", err)
		}
	}
	wantPaths(t, append(site.Paths(), sibling.Paths()...), robotsPath)
}

func TestP1_ARedirectThatMustWaitResumesAtThatHop(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	site, slow := w.outlet("gazette", 1), w.newSite()
	slow.Handle(robotsPath, fakepress.Text("User-agent: *\nCrawl-delay: 3600"))
	slow.Handle(feedPath, bareFeed(site, 1))
	site.Handle(feedPath, fakepress.Redirect(http.StatusFound, slow.URL(feedPath)))

	ctx, stop := context.WithCancel(t.Context())
	stopped := make(chan error)
	go func() { stopped <- w.Worker.Drain(ctx, crawl.Selection{}) }()
	for parked := false; !parked; {
		select {
		case err := <-stopped:
			t.Fatalf("the run ended before the redirect's turn: %v", err)
		case <-time.After(10 * time.Millisecond):
			w.Must(w.DB.Pool().QueryRow(ctx, `SELECT EXISTS (SELECT FROM tasks WHERE waits_until > now())`).Scan(&parked))
		}
	}
	stop()
	wantError(t, <-stopped, "cancel")
	wantPaths(t, slow.Paths(), robotsPath)

	// Spacing runs on the database's clock, so the hour passes by ageing its rows.
	_, err := w.DB.Pool().Exec(t.Context(), `
		UPDATE sites SET idle_at = idle_at - interval '1 hour';
		UPDATE tasks SET waits_until = waits_until - interval '1 hour'`)
	w.Must(err)
	w.twin().Run()
	wantCount(t, site, feedPath, 1)
	wantPaths(t, slow.Paths(), robotsPath, feedPath)
	wantPaths(t, articlesOf(site), articlePath(1))
}

func TestP1_ARequestThatWasNeverReleasedHoldsTheSiteUntilItsLeaseEnds(t *testing.T) {
	t.Parallel()
	const term = 300 * time.Millisecond
	w := newWorld(t)
	site := w.newSite()
	crashed := time.Now()
	_, _, err := store.NewLedger(w.Store).Admit(t.Context(), crawl.Attempt{Kind: press.KindFeed, Site: press.SiteOfHost(site.Host())}, 0, term)
	w.Must(err)
	w.Must(fetch(t, w.Gate, press.KindFeed, site.URL(feedPath)))
	if after := site.Requests()[0].Start.Sub(crashed); after < term {
		t.Errorf("a request came %s into a lease of %s", after, term)
	}
}

func TestB1T1_ALongCrawlDelayStretchesEveryPolicyFileThatItSlows(t *testing.T) {
	t.Parallel()
	const delay = 12 * time.Hour
	for name, c := range map[string]struct {
		slowHost, home string
		want           time.Duration
	}{
		"the site's own":            {"www.gazette.example", "www.gazette.example", 4 * delay},
		"that of another origin":    {"flux.gazette.example", "www.gazette.example", 4 * delay},
		"a tenant's own":            {"alice.blogs.example", "alice.blogs.example", 4 * delay},
		"that of a tenant's fellow": {"alice.blogs.example", "bob.blogs.example", press.Day},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t)
			w.Add("alice", "http://alice.blogs.example/")
			wantFetch(t, w.Gate, press.KindFeed, w.proxy.Site(c.home), feedPath, allowed) // the site is then on record
			home, ledger, now := "http://"+c.home, store.NewLedger(w.Store), w.Now().Truncate(time.Second)
			for _, file := range []crawl.PolicyFile{
				{Origin: home, Kind: press.KindRobots},
				{Origin: home, Kind: press.KindTDMRep},
				{Origin: "http://" + c.slowHost, Kind: press.KindRobots, CrawlDelay: delay},
			} {
				file.State, file.CheckedAt, file.KnownAt = crawl.FileRead, now, now
				w.Must(ledger.SavePolicyFile(t.Context(), file, nil))
			}
			pass := w.Gate.NewPass(press.SiteOf(home), 0)
			w.Must(pass.CheckPolicy(t.Context(), home, time.Time{}))
			wantSame(t, "the shorter of the two files' lives", pass.PolicyStaleAt(home).Sub(now), c.want)
		})
	}
}
