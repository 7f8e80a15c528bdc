package desk

import (
	"testing"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/testkit/expect"
)

// misread adds an outlet whose legal notice gives a doubtful director, in a sentence that ends with more.
func (n *newsroom) misread(slug, more string) {
	n.T.Helper()
	_, site := n.outlet(slug)
	site.Handle("/ours", fakepress.HTML(`<h1>Mentions légales</h1><p>Directeur de la publication : Levant Communication, `+more))
	n.Must(n.Editor.Edit(n.T.Context(), slug, editor.OutletEdit{Pages: editor.PagesEdit{Legal: new(site.URL("/ours"))}}))
	n.Run()
}

func TestADoubtfulReadingIsOneClickFromTheCard(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	n.misread("gazette", "à Valmore")
	c := n.signedIn()
	c.get(homePath).says("Doubtful readings", "Levant Communication, à Valmore")
	c.post("/desk/readings/1/reject", nil).omits("Doubtful readings")
	c.get(gazettePath+"/facts").says("Rejected", "Levant Communication")
	c.post(gazettePath+"/readings/1/accept", nil).says("The reading is published.").omits("Rejected")
	expect.Equal(t, "the director", n.Card("gazette").Facts[press.FactDirector].Value.Text, "Levant Communication")
}

func TestAVerdictLeadsBackToTheSamePageOfReadings(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	n.misread("gazette", "à Valmore")
	c := n.signedIn()
	forms := c.get(homePath + "?all=readings&page=2").ByID("readings").All("form")
	after := c.post(forms[0].Attribute("action"), nil).says("The reading is published.")
	expect.Equal(t, "the query", after.url.RawQuery, "all=readings&done=accept_reading&page=2")
}

func TestCorrectingAnEntryAgainKeepsItsSource(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	n.outlet("gazette")
	c := n.signedIn()
	const form = gazettePath + "/facts/publication_director"
	c.get(form).submit("value", "Odile Ferand", "source_url", "https://ours.test/", "quote", "Direction : O. Ferrand")
	c.get(form).submit("value", "Odile Ferrand")
	fact := n.Card("gazette").Facts[press.FactDirector]
	expect.Equal(t, "the entry", fact.Value.Text+string("|"+fact.SourceURL+"|"+fact.Quote), "Odile Ferrand|https://ours.test/|Direction : O. Ferrand")
}
