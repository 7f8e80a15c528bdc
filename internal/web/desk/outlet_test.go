package desk

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/editor/listing"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/web/page/pagetest"
)

const gazettePath = outletsPath + "/gazette"

func TestTheOutletsPageAsksForEachKindOfRefresh(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	n.outlet("gazette")
	c := n.signedIn()
	outlet := c.get(gazettePath)
	toolbar := pagetest.Document{Node: outlet.ByID("refresh").Parent}
	values, _ := formValues(toolbar)
	c.post(toolbar.Attribute("action"), values).hasStatus(http.StatusOK).says("Reading: 0 of 1")
	for _, part := range toolbar.All("option") {
		values.Set("part", part.Attribute("value"))
		c.post(toolbar.Attribute("action"), values).hasStatus(http.StatusOK).says("Reading: 0 of")
	}
}

func TestRefreshTellsItsOutcome(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	_, site := n.outlet("gazette", "Un", "Deux")
	c := n.signedIn()
	progress := c.get(gazettePath+"/refresh").submit("reason", "élection").says("Reading: 0 of 1")
	if !strings.Contains(progress.body, `<noscript><meta http-equiv="refresh"`) {
		t.Error("without scripts, the progress would stand still")
	}
	n.Run()
	if done := progress.reload().says("It is up to date", "2 new articles"); strings.Contains(done.body, "http-equiv") {
		t.Error("the page still loads itself again")
	}
	site.Handle("/rss.xml", fakepress.Status(http.StatusForbidden))
	progress = c.get(gazettePath + "/refresh").submit()
	n.Run()
	progress.reload().says("Nothing could be read", "The site refused the bot. Rule X1")
	c.get(gazettePath).follow("The site’s file").follow("Lift a refusal").submit("reason", "their mistake").says("refusal is lifted", "No exclusion, refusal")

	c.get(gazettePath + "/pause").submit().says("Paused")
	c.get(gazettePath + "/refresh").submit().says("resume it first")
	c.get(gazettePath).follow("Resume reading").submit().omits("Paused")
	c.get("/desk/history?subject=gazette").says("Odile gazette Refresh asked for feeds élection")
}

func TestExplainCitesTheLine(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	_, site := n.outlet("gazette")
	site.Handle("/robots.txt", fakepress.Text("User-agent: *\nDisallow: /compte\nDisallow: /archives/"))
	question := n.signedIn().get("/desk/outlets/-/explain?url=" + site.URL("/archives/1"))
	if len(site.Paths()) > 0 {
		t.Errorf("opening the form requested %v", site.Paths())
	}
	question.submit().says("as a page? No Its robots.txt forbids it. Rule B1", "line 3: Disallow: /archives/")
	if site.Count("/archives/1") > 0 {
		t.Error("the address was requested")
	}
}

func TestSavingAFormKeepsWhatChangedMeanwhile(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	_, site := n.outlet("gazette")
	open := n.signedIn().get(gazettePath + "/edit")
	n.Must(n.Editor.Edit(t.Context(), "gazette", editor.OutletEdit{Pages: editor.PagesEdit{Legal: new(site.URL("/legal"))}}))
	open.submit("aliases", "GDV\r\n\r\nLa Gazette", "charter", "ftp://x").says("not a usable address").submit("charter", site.URL("/charte")).says("saved")
	card := n.Card("gazette")
	if !slices.Equal(card.Aliases, []string{"GDV", "La Gazette"}) || string(card.Pages.Legal.URL) != site.URL("/legal") || string(card.Pages.Charter.URL) != site.URL("/charte") {
		t.Errorf("aliases %q, pages %+v", card.Aliases, card.Pages)
	}
}

func TestFeedsAreEditedAndMoved(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	n.outlet("gazette")
	n.outlet("clairon")
	c := n.signedIn()
	c.get(gazettePath).follow("Edit").submit("title", "Sport", "paused", "on").says("Sport Paused").
		follow("Edit").submit("outlet", "clairon", "paused", "").says("has no feed")
	c.get(outletsPath + "/clairon").says("Sport Not read yet")
	c.get(gazettePath + "/feeds/1").hasStatus(http.StatusNotFound)
}

func TestWhatCannotBeUndoneAsksFirst(t *testing.T) {
	t.Parallel()
	for path, values := range map[string]url.Values{
		gazettePath + "/remove":         {},
		gazettePath + "/feeds/1/remove": {},
		gazettePath + "/merge":          {"into": {"clairon"}},
		gazettePath + "/reservation":    {"reservation": {"enter"}},
		publishersPath + "/exclude":     {"domain": {"gazette.test"}, "purge": {"on"}},
		publishersPath + "/requests/1":  {"answer": {"Oui"}, "purge": {"on"}},
	} {
		t.Run(path, func(t *testing.T) {
			t.Parallel()
			n := newNewsroom(t)
			n.outlet("gazette")
			n.outlet("clairon")
			_, err := n.Editor.RecordRequest(t.Context(), editor.Received{Domain: "other.test", Kind: press.RequestWithdrawal})
			n.Must(err)
			c := n.signedIn()
			edits := len(n.edits())
			question := c.post(path, values).says("This cannot be undone")
			if len(n.edits()) != edits {
				t.Fatalf("done unasked: %v", n.edits()[0])
			}
			if question.submit().hasStatus(http.StatusOK).omits("This cannot be undone"); len(n.edits()) == edits {
				t.Error("not done once confirmed")
			}
		})
	}
}

func TestImportAndExport(t *testing.T) {
	t.Parallel()
	c := newNewsroom(t).signedIn()
	upload := func(content string) screen { return c.get(importPath).upload(content) }
	checkInert(t, upload("média;site;flux\nLa Gazette;http://www.gazette.test/;http://www.gazette.test/rss\nFaux;;ftp://<marquee>\n").
		says("1 outlet added, 1 feed added", "1 line left out"))
	upload("").says("the file is empty")
	upload(strings.Repeat("a", listing.MaxBytes+1)).says("over the limit of 20 MiB")
	for _, name := range []string{"outlets.csv", "outlets.opml"} {
		upload(c.get("/desk/export/"+name).body).says("describes 1 outlet", "0 outlets added")
	}
}

func TestOptInsAreTurnedOnAndOff(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	n.Add("gazette", "http://www.gazette.test/")
	const link, offers = "Sitemap and offers", "http://www.gazette.test/abonnement"
	n.signedIn().get(gazettePath).follow(link).submit("sitemap", "auto", "offers_url", offers).says("News sitemap", offers).
		follow(link).submit("offers_url", " ").says("News sitemap").omits(offers).
		follow(link).submit("sitemap", " ").omits("News sitemap")
}

func TestATenantIsNotOfferedItsWholePlatformToExclude(t *testing.T) {
	for address, want := range map[press.Text]string{
		"https://www.gazette.test/": "gazette.test", "https://gazette.substack.com/": "gazette.substack.com", "": "",
		"https://www.youtube.com/@gazette": "youtube.com/@gazette", "https://www.youtube.com/": "",
	} {
		if got := sheetOf(press.Card{SiteURL: address}, "").Domain; got != want {
			t.Errorf("%q: %q, want %q", address, got, want)
		}
	}
}

func TestAMergedOutletsPagesLeadToTheOthersAndChangeNothing(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	n.outlet("gazette")
	n.outlet("clairon")
	n.Must(n.Editor.Merge(t.Context(), "gazette", "clairon", "Un seul journal"))
	c := n.signedIn()
	c.get(gazettePath + "/facts").isAt(outletsPath + "/clairon/facts")
	c.post(gazettePath+"/pause", url.Values{}).isAt(outletsPath + "/clairon/pause")
	if status := n.Card("clairon").Status; status == press.StatusPaused {
		t.Error("a form for the former outlet paused the other")
	}
}
