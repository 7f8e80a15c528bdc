package desk

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/text"
	"github.com/kiosque/kiosque/internal/web/page"
)

func (c *client) refresh(part press.Part) screen {
	c.T.Helper()
	return c.get(fmt.Sprintf("%s/refreshes/%d", gazettePath, c.Refresh("gazette", part).ID)).hasStatus(http.StatusOK)
}

func TestABanShowsAtOnceAndEndsAtOnce(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	_, site := n.outlet("gazette", "Un")
	n.Run()
	c, next := n.signedIn(), n.Card("gazette").Feeds[0].NextAt
	ownGroup := "User-agent: " + n.Gate.Conduct().BotName

	site.Handle("/robots.txt", fakepress.Text(ownGroup+"\nDisallow: /"))
	c.refresh(press.PartPolicy).says("closes the site", "line 2: Disallow: /", "ask the publisher").omits("up to date")
	c.get(gazettePath).says("Refused", "Rule B3").omits("Healthy")

	site.Handle("/robots.txt", fakepress.Text(ownGroup+"\nDisallow: /rss.xml"))
	c.refresh(press.PartPolicy).says("1 reading did not succeed", "line 2: Disallow: /rss.xml").omits("closes the site")

	site.Handle("/robots.txt", fakepress.Text(ownGroup+"\nDisallow: /compte"))
	c.refresh(press.PartPolicy).says("It is up to date")
	c.get(gazettePath).says("Active", "Healthy")
	if now := n.Card("gazette").Feeds[0].NextAt; site.Count("/rss.xml") != 1 || !now.Equal(next.Time) {
		t.Errorf("the feed is due at %v, not %v, after the requests %v", now, next, site.Paths())
	}

	site.Handle("/robots.txt", fakepress.Status(http.StatusForbidden))
	c.refresh(press.PartPolicy).says("Refused", "access is forbidden").omits("up to date")
}

func TestRefreshSaysWhatChanged(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	_, site := n.outlet("gazette", "Un")
	name := func(director string) {
		site.Handle("/mentions-legales", fakepress.HTML("<h1>Mentions légales</h1><p>Directeur de la publication : "+director+"</p>"))
	}
	site.Handle("/", fakepress.HTML(`<footer><a href="/mentions-legales">Mentions légales</a></footer>`))
	name("Firmin Aubrelac")
	c := n.signedIn()
	c.refresh(press.PartAll).says("a new fact")
	c.refresh(press.PartAll).says("It is up to date").omits("a new fact")

	name("Odile Varnecourt")
	c.refresh(press.PartFacts).says("something has changed", "Before: Firmin Aubrelac", "Now: Odile Varnecourt").omits("up to date")

	site.Handle("/rss.xml", fakepress.Redirect(http.StatusMovedPermanently, "/une.xml"))
	site.Handle("/une.xml", fakepress.Feed("gazette", itemOf(site, "Un", n.Now())))
	for range 3 { // the last adopts the address
		c.refresh(press.PartFeeds).says("It now redirects to " + site.URL("/une.xml")).omits("up to date")
	}
	c.refresh(press.PartFeeds).says("It is up to date")
}

func TestRefreshSaysThatAReservationBeganOrEnded(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	_, site := n.outlet("gazette", "Un")
	n.Run()
	c := n.signedIn()
	earlier := c.refresh(press.PartPolicy)

	site.Handle("/.well-known/tdmrep.json", fakepress.JSON(`[{"location": "/", "tdm-reservation": 1}]`))
	c.refresh(press.PartPolicy).says("something has changed", "now reserves text mining").omits("up to date")
	c.refresh(press.PartPolicy).says("It is up to date").omits("now reserves")
	earlier.reload().omits("now reserves")

	site.Handle("/.well-known/tdmrep.json", fakepress.Status(http.StatusNotFound))
	c.refresh(press.PartPolicy).says("no longer reserves").omits("up to date")

	site.Handle("/rss.xml", fakepress.WithHeader(fakepress.Feed("gazette", itemOf(site, "Deux", n.Now())), "Tdm-Reservation", "1"))
	c.refresh(press.PartFeeds).says("now reserves text mining").omits("up to date")
}

// The failures are real, so that rewording a technical line cannot silently lose its sentence.
func TestEachCommonFailureHasItsCause(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	answers := map[cause]http.Handler{
		"challenge":  fakepress.Status(http.StatusForbidden, "Cf-Mitigated", "challenge"),
		"forbidden":  fakepress.Status(http.StatusForbidden),
		"not_found":  fakepress.Status(http.StatusNotFound),
		"gone":       fakepress.Status(http.StatusGone),
		"busy":       fakepress.Status(http.StatusServiceUnavailable),
		"server":     fakepress.Status(http.StatusInternalServerError),
		"status":     fakepress.Status(http.StatusBadRequest),
		"redirects":  fakepress.Redirect(http.StatusFound, "/rss.xml"),
		"web_page":   fakepress.HTML("<!doctype html><html><p>Bienvenue</p></html>"),
		"unreadable": fakepress.Text("Erreur de base de données"),
	}
	slugs := map[cause]string{}
	for want, answer := range answers {
		slugs[want] = fmt.Sprint("timeout", len(slugs)) // a word in an address is no cause
		_, site := n.outlet(slugs[want])
		site.Handle("/rss.xml", answer)
	}
	n.Run()
	for want, slug := range slugs {
		if detail := n.Card(slug).Feeds[0].Detail; causeOf(detail) != want {
			t.Errorf("%q has the cause %q, want %q", detail, causeOf(detail), want)
		}
	}

	c := n.signedIn()
	c.header.Set("Accept-Language", "fr")
	host := "http://www." + slugs["not_found"] + ".test"
	for _, address := range []string{host + "/rss.xml", host + "/un-article"} {
		c.get("/desk/outlets/-/explain").submit("url", address).says("En panne", "Il n’y a rien à cette adresse", "cherchez la nouvelle adresse")
	}
	c.get("/desk/outlets/-/explain").submit("url", "http://www."+slugs["gone"]+".test/rss.xml").says("retiré cette adresse")
}

func TestTheFailuresOfFeedsThatMoveOrGrowHaveTheirCause(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	_, stranger := n.outlet("voisin", "Un")
	for want, answer := range map[cause]http.Handler{
		"proxy":     fakepress.Status(http.StatusProxyAuthRequired),
		"too_large": fakepress.Content("application/rss+xml", "<rss><channel>"+strings.Repeat("<item><title>a</title></item>", 10_001)+"</channel></rss>"),
		"elsewhere": fakepress.Redirect(http.StatusFound, stranger.URL("/rss.xml")),
		"duplicate": fakepress.Redirect(http.StatusMovedPermanently, "/une.xml"),
	} {
		slug := text.Slug(string(want))
		_, site := n.outlet(slug)
		site.Handle("/rss.xml", answer)
		site.Handle("/une.xml", fakepress.Feed(slug))
		n.Must(n.Editor.AddFeed(t.Context(), slug, press.FeedDraft{URL: site.URL("/une.xml")}))
		for range 3 { // a move is believed the third time
			n.Refresh(slug, press.PartFeeds)
		}
		if detail := n.Card(slug).Feeds[0].Detail; causeOf(detail) != want {
			t.Errorf("%q has the cause %q, want %q", detail, causeOf(detail), want)
		}
	}
}

func TestTheFailuresOfPagesAndSitemapsHaveTheirCause(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	site := n.proxy.Site("www.gazette.test")
	site.Handle("/", fakepress.HTML("<title>La Gazette</title>"))
	site.Handle("/ours", fakepress.HTML("<title>Connectez-vous</title>"))
	site.Handle("/nous", fakepress.Redirect(http.StatusMovedPermanently, "/"))
	site.Handle("/sitemap.xml", fakepress.Text("<urlset><url><loc>/contact</loc></url></urlset>"))
	n.Add("gazette", site.URL("/"))
	n.Must(n.Editor.Edit(t.Context(), "gazette", editor.OutletEdit{
		Sitemap: new(site.URL("/sitemap.xml")), Pages: editor.PagesEdit{Legal: new(site.URL("/ours")), About: new(site.URL("/nous"))},
	}))
	n.Run()
	card := n.Card("gazette")
	for want, detail := range map[cause]press.Text{"wall": card.Pages.Legal.Detail, "page_moved": card.Pages.About.Detail, "no_sitemap": card.Feeds[0].Detail} {
		if causeOf(detail) != want {
			t.Errorf("%q has the cause %q, want %q", detail, causeOf(detail), want)
		}
	}
}

func TestEveryCauseHasASentenceAndANextStep(t *testing.T) {
	locale := page.Must(page.New(pagesConfig(Config{}))).Locale(httptest.NewRequestWithContext(t.Context(), http.MethodGet, homePath, nil))
	for _, known := range causes {
		if !locale.Has("cause."+string(known.cause)) || !locale.Has("advice."+string(known.cause)) {
			t.Errorf("the cause %q lacks a message", known.cause)
		}
	}
}

func TestNetworkFailuresHaveTheirCause(t *testing.T) {
	for line, want := range map[press.Text]cause{
		"https://a.test/robots.txt cannot be read: dial tcp: lookup a.test: no such host": "unknown_host",
		"dial tcp 127.0.0.1:1: connect: connection refused":                               "unreachable",
		"timeout: no complete answer within 30s (rule P3)":                                "timeout",
		"the site's certificate expired on 2020-01-01":                                    "certificate",
		"https://a.test/robots.txt, line 2: Disallow: /certificate":                       "",
	} {
		if got := causeOf(line); got != want {
			t.Errorf("%q has the cause %q, want %q", line, got, want)
		}
	}
}
