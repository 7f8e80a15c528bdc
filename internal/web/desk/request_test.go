package desk

import (
	"net/http"
	"strings"
	"testing"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/carddb"
)

func TestAMistypedWithdrawalIsCorrectedThenPurged(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	gazette, _ := n.outlet("gazette", "Un", "Deux")
	n.Run()
	n.nameDirector(gazette, "legal", "Firmin Aubrelac", "")
	c := n.signedIn()

	file := c.get(publishersPath+"/requests").submit("domain", "gazete.test", "kind", "withdrawal", "message", "Bonjour,\r\n\r\nRetirez-nous.").
		says("reaches none of the outlets")
	file.follow("Answer").omits("The site is suspended").submit("answer", "Oui", "purge", "on").says("nothing will be deleted")
	file = file.follow("Correct the request").submit("domain", "gazette.test").says("The request is corrected", "Suspended")
	c.get(sitePath("gazete.test")).omits("Suspended")

	report := file.follow("Download the 90-day report")
	if !strings.Contains(report.body, "http://www.gazette.test/rss.xml") || !strings.HasPrefix(report.header.Get("Content-Disposition"), "attachment") {
		t.Errorf("the report is %v\n%s", report.header, report.body)
	}

	first, second := file.follow("Answer"), file.follow("Answer")
	first.submit("answer", "Madame,\r\nC’est fait.", "purge", "on").says("gazette · 2 articles, 1 fact").
		submit().says("its data is deleted").follow("Remove the outlet")
	late := second.submit("answer", "Ma réponse", "purge", "on").hasStatus(http.StatusConflict).says("was not acted on", "Ma réponse")
	if text := late.RawText(); !strings.Contains(text, "Bonjour,\n\nRetirez-nous.") || !strings.Contains(text, "Madame,\nC’est fait.") {
		t.Errorf("line breaks were lost:\n%s", text)
	}
	card := n.Card("gazette")
	if ending := card.StatusDetail.Ending; !ending.Withdrawn || !ending.Purged || card.ArticleCount > 0 || card.Feeds[0].Title != "" {
		t.Errorf("the card is %+v, with %+v", card, ending)
	}
	c.header.Set("Accept-Language", "fr")
	c.get("/desk/history").says("Retrait, n° 1", "demande n° 1 de l’éditeur", "compte Odile").omits("withdrawal", "number", "editor ")
}

func TestAPurgeIsConfirmedForTheAddressThatWasCounted(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	n.outlet("gazette", "Un")
	n.Run()
	n.signedIn().get(publishersPath+"/exclude").submit("domain", "gazete.test", "purge", "on").says("nothing will be deleted").
		submit("domain", "gazette.test").says("gazette · 1 article")
	if len(n.Articles("gazette")) != 1 {
		t.Error("the articles were purged before they were counted")
	}
}

func TestAnAgreementCoversItsOutletsOffersOnAnotherDomain(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	for _, slug := range []string{"gazette", "clairon"} {
		outlet, _ := n.outlet(slug)
		shop := "http://boutique.test/" + slug
		n.Must(n.Editor.Edit(t.Context(), slug, editor.OutletEdit{Offers: &shop}))
		offers := press.Value{Offers: []press.Offer{{Name: "Numérique", Price: 9.9, Currency: "EUR", Period: "P1M"}}}
		facts := []press.Observation{{Key: press.FactOffers, Value: offers, SourceURL: press.Text(shop)}}
		n.Must(carddb.ReplaceFacts(t.Context(), n.Store, outlet.ID, press.OriginPage, string(press.SourceOffers), facts, n.Now()))
	}
	c := n.signedIn()
	public := func(slug string, want bool) {
		t.Helper()
		marked := strings.Contains(c.get(outletPath(slug)+"/facts").Text(), "Private")
		if shown := !n.Card(slug).Facts[press.FactOffers].Value.IsZero(); shown != want || marked == want {
			t.Errorf("the offers of %s: on the card %t, marked private %t", slug, shown, marked)
		}
	}
	public("gazette", false)
	c.get(sitePath("gazette.test")+"/agreements").says("boutique.test").submit("private_source", "offers", "writing", "Lettre").says("boutique.test")
	public("gazette", true)
	public("clairon", false)
	n.Must(n.Editor.EndAgreement(t.Context(), 1, ""))
	public("gazette", false)
}
