package gate_test

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/crawl/gate"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/newsdb"
	"github.com/kiosque/kiosque/internal/store/pg"
)

var reservation = fakepress.JSON(`[{"location":"/","tdm-reservation":1}]`)

// blog adds an outlet on its own subdomain of a platform, with n articles that each need a preview.
func (w *world) blog(name string, n int) *fakepress.Site {
	site := w.proxy.Site(name + ".blogs.example")
	site.Handle(feedPath, bareFeed(site, n))
	w.Add(name, site.URL("/"), site.URL(feedPath))
	return site
}

// wantMining checks an outlet's position, and that its first article has a description only if it is "none".
func (w *world) wantMining(t *testing.T, slug, state string) {
	t.Helper()
	wantSame(t, slug+"'s position", w.Card(slug).TDM.State, state)
	wantSame(t, slug+" has a description", w.Article(slug, "Titre 1").Description != "", state == "none")
}

func TestT2_ATenantsReservationBindsItsOutletOnly(t *testing.T) {
	t.Parallel()
	for via, reserve := range map[crawl.Via]func(*fakepress.Site){
		crawl.ViaFile: func(site *fakepress.Site) { site.Handle(tdmPath, reservation) },
		crawl.ViaHeader: func(site *fakepress.Site) {
			site.Handle(feedPath, fakepress.WithHeader(bareFeed(site, 1), "tdm-reservation", "1"))
		},
		crawl.ViaMeta: func(site *fakepress.Site) {
			site.Handle("/", fakepress.Page(fakepress.Article{Title: "Alice", Meta: map[string]string{"tdm-reservation": "1"}}))
		},
		crawl.ViaLegalNotice: func(site *fakepress.Site) {
			site.Handle("/", fakepress.HTML(`<html><body><a href="/mentions-legales">Mentions légales</a></body></html>`))
			site.Handle("/mentions-legales", fakepress.HTML(
				`<html><body><p>L'éditeur s'oppose à toute fouille de textes et de données sur ce site.</p></body></html>`))
		},
	} {
		t.Run(string(via), func(t *testing.T) {
			t.Parallel()
			w := newWorld(t)
			alice, bob := w.blog("alice", 1), w.blog("bob", 1)
			w.Run()
			w.wantMining(t, "alice", "none")
			reserve(alice)
			w.Refresh("alice", press.PartAll)
			wantSame(t, "via", crawl.Via(w.Card("alice").TDM.Via), via)

			// Bob's pages go on saying nothing, for longer than lifts a header or a tag.
			for n := 2; n <= 3; n++ {
				bob.Handle(feedPath, bareFeed(bob, n))
				w.Advance(32 * press.Day)
				w.Must(w.Worker.Drain(t.Context(), crawl.Selection{Outlets: []int64{w.Card("bob").ID}}))
			}
			w.wantMining(t, "alice", "reserved")
			w.Run()
			w.wantMining(t, "bob", "none")
			wantSame(t, "Bob's new description", w.Article("bob", "Titre 3").Description, "Chapeau du sujet 3.")
		})
	}
}

func TestT2_AnyOtherHostsReservationBindsTheSite(t *testing.T) {
	t.Parallel()
	for _, host := range []string{"blogs.example", "www.blogs.example", "cdn.blogs.example"} {
		t.Run(host, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t)
			w.blog("bob", 1)
			w.Add("platform", w.proxy.Site("www.blogs.example").URL("/"))
			w.Run()
			w.wantMining(t, "bob", "none")
			speaker := w.proxy.Site(host)
			speaker.Handle(tdmPath, reservation)
			w.Advance(press.Day + time.Minute)
			wantFetch(t, w.Gate, press.KindAbout, speaker, "/about", allowed)
			w.wantMining(t, "bob", "reserved")
		})
	}
}

func TestT2_ATenantKnownOnlyByItsFeedSpeaksForItself(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	alice, bob := w.proxy.Site("alice.substack.com"), w.proxy.Site("bob.substack.com")
	alice.Handle(feedPath, fakepress.WithHeader(bareFeed(alice, 1), "tdm-reservation", "1"))
	bob.Handle(feedPath, bareFeed(bob, 1))
	w.Add("alice", "", alice.URL(feedPath))
	w.Add("bob", bob.URL("/"), bob.URL(feedPath))
	w.Run()
	wantSame(t, "Alice's description", w.Article("alice", "Titre 1").Description, "")
	w.wantMining(t, "bob", "none")
}

func TestT2_AReservationWhoseHostIsNotKnownBindsTheSiteUntilItsFileIsRead(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	alice := w.blog("alice", 1)
	w.blog("bob", 1)
	alice.Handle(tdmPath, reservation)
	w.Must(store.RecordSighting(t.Context(), w.Store, crawl.Sighting{Site: "blogs.example", Via: crawl.ViaFile, Source: "http://" + alice.Host(), Reserved: true}))
	wantSame(t, "Bob's position", w.Card("bob").TDM.State, "reserved")
	w.Run()
	w.wantMining(t, "alice", "reserved")
	w.wantMining(t, "bob", "none")
}

func TestT2_ATenantsReservationLeavesOthersDescriptionsToGrouping(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	for _, name := range []string{"alice", "bob"} {
		site := w.blog(name, 0)
		site.Handle(feedPath, fakepress.Feed(name, fakepress.Item{Title: name, Link: site.URL("/un"), Description: "Le résumé."}))
	}
	w.proxy.Site("alice.blogs.example").Handle(tdmPath, reservation)
	w.Run()
	w.Must(pg.Exec(t.Context(), w.Store, `INSERT INTO grouping_queue SELECT id, listed_at FROM articles`, nil))
	var batch newsdb.Batch
	w.Must(w.Store.InTx(t.Context(), func(tx *pg.Tx) (err error) {
		batch, err = newsdb.TakeBatch(t.Context(), tx)
		return err
	}))
	wantSame(t, "articles to group", len(batch.Arrived), 2)
	for _, article := range batch.Arrived {
		wantSame(t, article.Title+" is mined", article.Description != "", article.Title == "bob")
	}
}

func TestT5_ATenantsSignalsShowOnItsCardOnly(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.blog("alice", 0).Handle(robotsPath, fakepress.Text("User-agent: *\nContent-Signal: ai-train=no\nAllow: /"))
	w.blog("bob", 0)
	w.Run()
	wantSame(t, "Alice's signals", strings.Join(w.Card("alice").TDM.Signals, " "), "ai-train=no")
	wantSame(t, "Bob's signals", len(w.Card("bob").TDM.Signals), 0)
}

func TestX1_ATenantsRefusalHoldsItsOutletOnly(t *testing.T) {
	t.Parallel()
	for _, path := range []string{feedPath, "/"} {
		t.Run(path, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t)
			alice, bob := w.blog("alice", 1), w.blog("bob", 1)
			alice.Handle(path, fakepress.Status(http.StatusForbidden))
			w.Run()
			wantSame(t, "Bob's status", w.Card("bob").Status, press.StatusActive)
			wantPaths(t, articlesOf(bob), articlePath(1))
			wantError(t, w.Editor.Lift(t.Context(), bob.Host(), "Bob agrees"), "no refusal")
			wantSame(t, "Alice's status", w.Card("alice").Status, press.StatusRefused)
			wantFetch(t, w.Gate, press.KindAbout, alice, "/about", press.RuleRefusal)
			w.lift(alice.Host())
			wantFetch(t, w.Gate, press.KindAbout, alice, "/about", allowed)
		})
	}
}

func TestX1_ThePlatformsRefusalHoldsEveryTenant(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	bob, platform := w.blog("bob", 1), w.proxy.Site("www.blogs.example")
	platform.Handle("/about", fakepress.Status(http.StatusForbidden))
	wantRule(t, fetch(t, w.Gate, press.KindAbout, platform.URL("/about")), press.RuleRefusal)
	w.Run()
	wantPaths(t, pagesOf(bob))
	wantSame(t, "Bob's status", w.Card("bob").Status, press.StatusRefused)
}

func TestStrict_ATenantsRefusalStopsTheWholeSite(t *testing.T) {
	t.Parallel()
	w := newWorld(t, strict)
	alice, bob := w.blog("alice", 0), w.blog("bob", 0)
	alice.Handle(feedPath, fakepress.Status(http.StatusForbidden))
	wantRule(t, fetch(t, w.Gate, press.KindFeed, alice.URL(feedPath)), press.RuleRefusal)
	wantFetch(t, w.Gate, press.KindFeed, bob, feedPath, press.RuleRefusal)
}

func TestP1_ATenantsCrawlDelayDoesNotHoldTheOthers(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	alice, bob := w.blog("alice", 1), w.blog("bob", 1)
	alice.Handle(robotsPath, fakepress.Text("User-agent: *\nCrawl-delay: 3600"))
	// A drain would stay for Alice's hour, so Bob's article, which comes last, ends it.
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	defer stop()
	bob.Handle(articlePath(1), http.HandlerFunc(func(http.ResponseWriter, *http.Request) { stop() }))
	if err := w.Worker.Drain(ctx, crawl.Selection{}); !errors.Is(err, context.Canceled) {
		t.Errorf("the drain ended with %v, before Bob's article", err)
	}
	wantPaths(t, alice.Paths(), robotsPath)
}

func TestP1_ATenantsCrawlDelayIsKeptAndTheSpacingIsShared(t *testing.T) {
	t.Parallel()
	w := newWorld(t, spacing(50*time.Millisecond))
	alice, bob := w.blog("alice", 1), w.blog("bob", 1)
	alice.Handle(robotsPath, fakepress.Text("User-agent: *\nCrawl-delay: 0.4"))
	w.Run()
	wantPaths(t, articlesOf(alice), articlePath(1))
	wantSpacing(t, 400*time.Millisecond, alice)
	wantSpacing(t, 50*time.Millisecond, alice, bob)
}

func TestP1_ThePlatformsCrawlDelayHoldsEveryTenant(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	bob, platform := w.blog("bob", 0), w.proxy.Site("www.blogs.example")
	platform.Handle(robotsPath, fakepress.Text("User-agent: *\nCrawl-delay: 3600"))
	for _, site := range []*fakepress.Site{platform, bob} {
		if _, waits := errors.AsType[*gate.Wait](fetch(t, w.Gate, press.KindFeed, site.URL(feedPath))); !waits {
			t.Errorf("%s did not have to wait", site.Host())
		}
	}
	wantPaths(t, bob.Paths())
}
