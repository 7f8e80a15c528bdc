package desk

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
)

func itemOf(site *fakepress.Site, title string, published time.Time) fakepress.Item {
	return fakepress.Item{Title: title, Link: site.URL("/" + title), Description: title, Image: site.URL("/a.jpg"), Published: published}
}

// overflow has an outlet's feed read with one item in place of all those that it had.
func (n *newsroom) overflow(slug string, site *fakepress.Site, title string) {
	site.Handle("/rss.xml", fakepress.Feed(slug, itemOf(site, title, n.Now())))
	n.Refresh(slug, press.PartFeeds)
}

func TestSilenceIsJudgedByWhatAFeedCarries(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	_, site := n.outlet("gazette", "Un")
	for path, item := range map[string]fakepress.Item{
		"/sport.xml":  itemOf(site, "Un", n.Now()),
		"/2019.xml":   itemOf(site, "Ancien", time.Date(2019, time.March, 4, 12, 0, 0, 0, time.UTC)),
		"/future.xml": itemOf(site, "Agenda", n.Now().AddDate(1, 0, 0)),
	} {
		site.Handle(path, fakepress.Feed(path, item))
		n.Must(n.Editor.AddFeed(t.Context(), "gazette", press.FeedDraft{URL: site.URL(path)}))
	}
	n.Run()
	c := n.signedIn()
	c.get(homePath).says("Silent feeds 1", "/2019.xml", "March 2019", "Next step").omits("/sport.xml", "/future.xml")

	n.Advance(press.SilentAfter + press.Day)
	for _, path := range []string{"/rss.xml", "/sport.xml"} {
		site.Handle(path, fakepress.Feed(path, itemOf(site, "Un", time.Now()), itemOf(site, "Deux", n.Now())))
	}
	n.Run()
	c.signIn(testEditor, testPassword).says("Silent feeds 2", "/future.xml").omits("/sport.xml", "/rss.xml")
}

func TestAGapOffersRemediesAndIsDismissedUntilTheNext(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	_, site := n.outlet("gazette", "Un")
	n.Run()
	n.overflow("gazette", site, "Deux")
	c := n.signedIn()
	list := c.get(homePath + "?all=gaps&q=gazette").says("Possible gaps 1")
	list.follow("Follow other feeds").hasStatus(http.StatusOK)
	list.follow("Complete it with the sitemap").says("Sitemap and offers")
	list.follow("Agree on more frequent readings").says("written agreement")

	form := list.ByID("gaps").All("form")[0]
	values, _ := formValues(form)
	if after := c.post(form.Attribute("action"), values).says("Nothing in this list"); after.url.Query().Get("q") != "gazette" {
		t.Errorf("the editor's place is lost: %s", after.url)
	}
	c.get("/desk/history").says("Gap seen")

	n.overflow("gazette", site, "Trois")
	c.get(homePath).says("Possible gaps 1")
	n.Must(n.Editor.EditFeed(t.Context(), "gazette", n.Card("gazette").Feeds[0].ID, editor.FeedEdit{DismissGap: true}))
	c.get(homePath).says("Nothing for now")
}

func TestALongListIsPagedAndSearched(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	file := []string{"outlet,site,feed"}
	for i := range pageSize + 1 {
		file = append(file, fmt.Sprintf("Écho %02d,http://www.echo%02[1]d.test/,", i))
	}
	_, err := n.Editor.Import(t.Context(), strings.NewReader(strings.Join(file, "\n")))
	n.Must(err)
	c := n.signedIn()
	c.get(homePath).omits("Écho 49").follow("See all 51").says("Page 1 of 2", "Écho 49").omits("Écho 50").follow("Next page").says("Écho 50")
	c.get(homePath + "?all=feedless&q=ECHO+07").says("Écho 07").omits("Écho 08")
}
