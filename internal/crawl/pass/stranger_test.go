package pass_test

import (
	"net/http"
	"testing"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/testkit/expect"
)

func TestR8AFeedThatLeadsToAStrangerPublishesNothingUntilConfirmed(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	p.read(p.complete("pont"))
	casino := p.Site()
	casino.Handle(feedPath, fakepress.Feed("Casino", fakepress.Item{GUID: "id-pont", Title: "Jackpot", Link: casino.URL("/jackpot")}))
	p.site.Handle(feedPath, fakepress.Redirect(http.StatusMovedPermanently, casino.URL(feedPath)))
	for range 4 {
		p.poll()
	}
	expect.Equal(t, "articles", len(p.Articles(slug)), 1)
	expect.Equal(t, "its title", p.Articles(slug)[0].Title, "pont")
	expect.Equal(t, "address", p.feed().URL, p.site.URL(feedPath))
	expect.Equal(t, "state", p.feed().State, press.FeedFailing)
	expect.Mentions(t, "detail", p.feed().Detail, casino.URL(feedPath))

	p.Must(p.Editor.EditFeed(t.Context(), slug, p.feed().ID, editor.FeedEdit{URL: new(casino.URL(feedPath))}))
	p.Run()
	p.Article(slug, "Jackpot")
}

func TestR8AFeedThatMovesWithItsArticlesIsTheSameFeed(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	p.read(p.complete("pont"))
	moved := paper{Rig: p.Rig, site: p.Site()}
	p.site.Handle(feedPath, fakepress.Redirect(http.StatusFound, moved.site.URL(feedPath)))
	moved.read(moved.complete("port"), moved.complete("pont"))
	// Once it has shown whose it is, a busy day does not make it a stranger.
	moved.read(moved.complete("quai"))
	expect.Equal(t, "articles", len(p.Articles(slug)), 3)
	expect.Equal(t, "state", p.feed().State, press.FeedOK)
}

func TestR8NoFactOrNameComesFromAStrangerOrAWall(t *testing.T) {
	t.Parallel()
	const consent = `<title>Avant de continuer</title><meta property="og:site_name" content="Portail"><a href="/mentions">Mentions légales</a>`
	for name, arrange := range map[string]func(p paper, stranger *fakepress.Site){
		"a parked notice": func(p paper, stranger *fakepress.Site) {
			p.site.Handle(legalPath, fakepress.Redirect(http.StatusFound, stranger.URL(legalPath)))
		},
		"a parked home page": func(p paper, stranger *fakepress.Site) {
			p.site.Handle("/", fakepress.Redirect(http.StatusFound, stranger.URL("/")))
		},
		"a consent page in place of the home page": func(p paper, _ *fakepress.Site) {
			p.site.Handle("/", fakepress.HTML(consent))
			p.site.Handle("/mentions", legalNotice("Maëlle Tourvanne", ""))
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newPublisher(t)
			arrange(p, p.newSite())
			p.Run()
			expect.Equal(t, "director", p.director(), "")
			expect.Equal(t, "notice", p.Card(slug).Pages.Legal.State, press.PageFailed)
		})
	}
}

func TestR8ANoticeOnAnotherSiteCountsIfTheHomePageLinksToIt(t *testing.T) {
	t.Parallel()
	p := newPublisher(t)
	p.site.Handle("/", home(p.newSite().URL(legalPath)))
	p.Run()
	expect.Equal(t, "director", p.director(), "Maëlle Tourvanne")
}

func TestAWallGivesNoPreview(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	to := func(path string) http.Handler { return fakepress.Redirect(http.StatusFound, path) }
	p.site.Handle("/abonnement", fakepress.HTML(openHead("offre")+"</head>"))
	p.site.Handle("/formules", page("Nos formules", nil))
	p.site.Handle("/2026/viaduc", page("viaduc", nil))
	p.read(p.served("pont", to("/abonnement")), p.served("port", to("/formules")), p.served("quai", page("Captcha", nil)), p.served("viaduc", to("/2026/viaduc")))
	for _, title := range []string{"pont", "port", "quai"} {
		p.wantShown(title, shown{State: press.PreviewFailed})
	}
	p.wantShown("viaduc", fromPage("viaduc"))
}

func TestAPageThatListsFeedsGivesWayToThem(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	p.site.Handle(feedPath, fakepress.HTML(`<!doctype html><link rel="alternate" type="application/rss+xml" href="`+frontPath+`">`))
	p.site.Handle(frontPath, fakepress.Feed("Une", p.complete("pont")))
	p.Run()
	expect.Equal(t, "feeds", len(p.Card(slug).Feeds), 1)
	expect.Equal(t, "address", p.feed().URL, p.site.URL(frontPath))
	expect.Equal(t, "articles", len(p.Articles(slug)), 1)
}

func TestAFailureAtAFeedsFormerAddressDoesNotDelayItsNewOne(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	p.site.Handle(frontPath, fakepress.Feed("Une", p.complete("pont")))
	id := p.feed().ID
	p.site.Handle(feedPath, during(func() {
		if err := p.Editor.EditFeed(t.Context(), slug, id, editor.FeedEdit{URL: new(p.site.URL(frontPath))}); err != nil {
			t.Error(err)
		}
	}, fakepress.Status(http.StatusGone)))
	p.Run()
	expect.Equal(t, "state", p.feed().State, press.FeedOK)
	expect.Equal(t, "articles", len(p.Articles(slug)), 1)
}
