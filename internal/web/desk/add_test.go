package desk

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/carddb"
	"github.com/kiosque/kiosque/internal/testkit/expect"
)

const migrationsArticle = "/monde/les-flux-migratoires_456.html"

// unknownSite serves an outlet that nobody follows yet.
func (n *newsroom) unknownSite(host string) *fakepress.Site {
	site := n.proxy.Site(host)
	site.Handle("/", fakepress.HTML(`<meta property="og:site_name" content="La Gazette">
		<link rel="alternate" type="application/rss+xml" title="À la une" href="/une.xml">
		<link rel="alternate" type="application/rss+xml" title="Sport" href="/sport.xml">`))
	site.Handle(migrationsArticle, fakepress.HTML(`<head><title>Les flux migratoires</title></head>
		<body><link rel="alternate" type="application/rss+xml" title="Dans le corps" href="/corps.xml">`))
	site.Handle("/rss/", fakepress.HTML(`<!doctype html><html><body><a href="/rss/mer.xml">Mer</a>`))
	site.Handle("/export/une.php", fakepress.Feed("Le fil - À la une", fakepress.Item{Title: "Une crue", Link: site.URL("/2")}))
	site.Handle("/sport.xml", fakepress.Feed("Sport", fakepress.Item{Title: "Une victoire", Link: site.URL("/1")}))
	return site
}

func (n *newsroom) countOutlets() int {
	outlets, err := store.Outlets(n.T.Context(), n.Store)
	n.Must(err)
	return len(outlets)
}

func TestOnlyTheChosenFeedsAreRequested(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	site, c := n.unknownSite("www.gazette.test"), n.signedIn()
	c.get(addPath).submit("address", site.URL("/")).says("À la une", "Sport").
		submit("found", "").says("choose a feed").submit("found", site.URL("/sport.xml")).isAt(gazettePath)
	n.Run()
	c.get(gazettePath).says("La Gazette", "Sport Healthy", "Une victoire", "Next reading")
	c.get(addPath).submit("address", site.URL("/")).says("there already")
	if site.Count("/une.xml") != 0 || site.Count("/") != 1 {
		t.Errorf("requested %v", site.Paths())
	}
	for _, edit := range n.edits() {
		if edit.Subject == "gazette" && edit.Author != testEditor {
			t.Errorf("%s was recorded under %q", edit.Action, edit.Author)
		}
	}
}

func TestAnAddressIsKnownByReadingIt(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	c := n.signedIn()
	for i, test := range []struct{ path, offered, first string }{
		{migrationsArticle + "?xtor=RSS-3208", "Sport", "/une.xml"},
		{"/rss/", "Mer", "/une.xml"},
		{"/export/une.php", "Sport", "/export/une.php"},
		{"./", "Sport", "/une.xml"},
	} {
		slug := fmt.Sprint("site", i)
		site := n.unknownSite(slug + ".test")
		c.get(addPath).submit("address", site.Host()+test.path)
		proposal := c.get(addPath).submit("address", site.Host()+test.path).says(test.offered).omits("Dans le corps")
		expect.Equal(t, "outlets before the confirmation", n.countOutlets(), 0)
		proposal.submit().isAt(outletPath(slug))
		card := n.Card(slug)
		expect.Equal(t, test.path, fmt.Sprint(card.Name, " ", card.SiteURL, " ", card.Feeds[0].URL), "La Gazette "+site.URL("/ ")+site.URL(test.first))
		if site.Count("/") != 1 || site.Count(migrationsArticle) > 1 {
			t.Errorf("%s: requested %v", test.path, site.Paths())
		}
		n.Must(n.Editor.Remove(t.Context(), slug, ""))
	}
}

func TestAPastedArticleHasHadItsOneVisit(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	site := n.unknownSite("www.gazette.test")
	site.Handle("/une.xml", fakepress.Feed("Une", fakepress.Item{Title: "Les flux migratoires", Link: site.URL(migrationsArticle)}))
	n.signedIn().get(addPath).submit("address", site.URL(migrationsArticle)).submit()
	n.Run()
	expect.Equal(t, "articles", n.Card("gazette").ArticleCount, 1)
	expect.Equal(t, "visits", site.Count(migrationsArticle), 1)
}

func TestAFollowedOutletIsNotAddedTwice(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	n.Add("gazette", "http://ancien.test/")
	site, c := n.unknownSite("www.gazette.test"), n.signedIn()
	n.Must(n.Editor.Edit(t.Context(), "gazette", editor.OutletEdit{SiteURL: new(site.URL("/")), Name: new("Gazette-Matin")}))
	n.proxy.Site("court.test").Handle("/", fakepress.Redirect(http.StatusMovedPermanently, site.URL("/")))
	for _, address := range []string{site.URL(migrationsArticle), "ancien.test", "www.gazette.test.", "gazette.test", "court.test"} {
		c.get(addPath).submit("address", address).isAt(gazettePath).says("there already")
	}
	c.get(outletsPath + "?q=" + site.URL(migrationsArticle)).says("Gazette-Matin")
	for search, want := range map[string]int{site.URL(migrationsArticle): 1, "ancien.test/a": 1, "Gazette Matin": 1, "autre.test": 0, "%": 0} {
		cards, err := carddb.Cards(t.Context(), n.Store, carddb.CardQuery{Name: search})
		n.Must(err)
		expect.Equal(t, search, len(cards), want)
	}
}

func TestAFeedJoinsTheClosestOutlet(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	n.Add("groupe", "http://www.groupe.test/")
	site, c := n.unknownSite("madame.groupe.test"), n.signedIn()
	c.get(addPath).submit("address", site.Host()).submit("name", "Madame").isAt(outletPath("madame-groupe"))
	c.get(addPath).submit("address", site.Host()+"/sport.xml").says("Madame", "followed already").submit().isAt(outletPath("madame-groupe"))
	_, err := n.Editor.Import(t.Context(), strings.NewReader(site.URL("/rss.xml")))
	n.Must(err)
	expect.Equal(t, "Madame's feeds", len(n.Card("madame-groupe").Feeds), 3)
}

func TestAddingSaysWhatWentWrong(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	n.proxy.Site("www.gazette.test").Handle("/robots.txt", fakepress.Text("User-agent: KiosqueBot\nDisallow: /"))
	site, c := n.unknownSite("www.clairon.test"), n.signedIn()
	n.proxy.Site("vendu.test").Handle("/", fakepress.Redirect(http.StatusFound, site.URL("/")))
	for address, cause := range map[string]string{
		"javascript:x()":           "not a usable address",
		"lemonde":                  "not a site's address",
		"le monde":                 "not a site's address",
		"www.gazete.test":          "www.gazete.test does not answer",
		site.URL("/absent.xml"):    "error 404",
		"vendu.test":               "leads to another site",
		"http://www.gazette.test/": "line 2: Disallow: /",
	} {
		c.get(addPath).submit("address", address).says(cause)
	}
	expect.Equal(t, "outlets", n.countOutlets(), 0)
}

func TestARemovedFeedStaysRemovedAndOnOffer(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	site, c := n.unknownSite("www.gazette.test"), n.signedIn()
	n.Add("gazette", site.URL("/"), site.URL("/une.xml"))
	n.Run()
	n.Must(n.Editor.RemoveFeed(t.Context(), "gazette", n.Card("gazette").Feeds[0].ID, ""))
	n.Refresh("gazette", press.PartAll)
	expect.Equal(t, "feeds", len(n.Card("gazette").Feeds), 0)
	c.get(gazettePath+"/feeds").says("À la une", "Sport")
}

func TestImportReportsANamesakeAndTakesItsOwnExports(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	n.Add("groupe", "http://www.groupe.test/", "http://www.groupe.test/rss")
	n.Add("madame.fr", "http://madame.groupe.test/", "http://madame.groupe.test/rss")
	imported, err := n.Editor.Import(t.Context(), strings.NewReader("média;site\nGroupe;ailleurs.test"))
	n.Must(err)
	if len(imported.Problems) != 1 || !strings.Contains(imported.Problems[0].Reason, "is followed at http://www.groupe.test/") {
		t.Errorf("the namesake: %+v", imported)
	}
	c := n.signedIn()
	for _, format := range []string{"xlsx", "csv", "opml"} {
		imported, err := n.Editor.Import(t.Context(), strings.NewReader(c.get("/desk/export/outlets."+format).body))
		if err != nil || imported.Outlets == 0 || imported.OutletsAdded+imported.FeedsAdded+len(imported.Problems) > 0 {
			t.Errorf("%s: %+v, %v", format, imported, err)
		}
	}
}

func TestWhatWasSurveyedIsNotUsedAfterAnExclusion(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	site, c := n.unknownSite("www.gazette.test"), n.signedIn()
	c.get(addPath).submit("address", site.URL("/")).says("Sport")
	c.get(publishersPath+"/exclude").submit("domain", "gazette.test")
	c.get(addPath).submit("address", site.URL("/")).says("Rule X2").omits("Sport")
}

func TestAHomeThatIsNoSiteIsRefusedWhereverItIsTyped(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	n.outlet("gazette")
	n.proxy.Site("www.clairon.test").Handle("/", fakepress.HTML("<title>Le Clairon</title>"))
	c := n.signedIn()
	c.get(gazettePath+"/edit").submit("site_url", "gazette").says("is not a site's address")
	c.get(addPath).submit("address", "http://www.clairon.test/").submit("name", "Le Clairon", "home", "clairon").says("is not a site's address")
}
