package pass_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/carddb"
	"github.com/kiosque/kiosque/internal/testkit/expect"
)

const offersPath = "/abonnements"

func offersPage(head string) http.Handler {
	return fakepress.HTML(`<head>` + head + `<script type="application/ld+json">{"@type": "Product", "name": "Formule Sablier",
		"description": "Un boniment", "offers": {"@type": "Offer", "price": 9.9, "priceCurrency": "EUR", "priceValidUntil": "2099-01-31"}}</script></head>`)
}

func newShop(t *testing.T) paper {
	t.Helper()
	p := newFeedless(t)
	p.site.Handle(offersPath, offersPage(""))
	return p
}

func (p paper) setOffers(address string) {
	p.T.Helper()
	p.Must(p.Editor.Edit(p.T.Context(), slug, editor.OutletEdit{Offers: &address}))
}

func (p paper) offers() press.OfferReading {
	p.T.Helper()
	reading, err := carddb.OfferReading(p.T.Context(), p.Store, slug)
	p.Must(err)
	return reading
}

func TestR7OffersAreReadOnlyWhileOnAndAtMostDaily(t *testing.T) {
	t.Parallel()
	p := newShop(t)
	p.site.Handle("/", fakepress.HTML(`<a href="`+offersPath+`">S’abonner</a>`))
	p.Run()
	expect.Equal(t, "requests by default", p.site.Count(offersPath), 0)
	expect.Equal(t, "source by default", p.sourceState(press.SourceOffers), press.SourceNotConfigured)

	p.setOffers(p.site.URL(offersPath + "#tarifs"))
	p.Run()
	expect.Equal(t, "source", p.sourceState(press.SourceOffers), press.SourceOK)
	p.Refresh(slug, press.PartAll)
	p.setOffers(editor.Off)
	expect.Equal(t, "offers once off", len(p.offers().Offers), 0)
	p.setOffers(p.site.URL(offersPath))
	p.runAfter(23 * time.Hour)
	expect.Equal(t, "requests in a day, despite a refresh and a restart", p.site.Count(offersPath), 1)
	p.runAfter(2 * time.Hour)
	expect.Equal(t, "requests the next day", p.site.Count(offersPath), 2)

	p.site.Handle(offersPath, fakepress.Status(http.StatusInternalServerError))
	p.runAfter(press.Day)
	p.runAfter(time.Hour)
	expect.Equal(t, "requests after a failure", p.site.Count(offersPath), 3)
	expect.Equal(t, "state", p.offers().Page.State, press.PageFailed)
	expect.Equal(t, "offers kept", len(p.offers().Offers), 1)

	p.site.Handle(offersPath, during(func() { p.setOffers(editor.Off) }, fakepress.Status(http.StatusNotFound)))
	p.runAfter(press.Day)
	p.runAfter(2 * press.Day)
	expect.Equal(t, "requests once off", p.site.Count(offersPath), 4)
	expect.Equal(t, "source once off", p.sourceState(press.SourceOffers), press.SourceNotConfigured)
}

func TestX5OffersStayPrivateUntilCleared(t *testing.T) {
	t.Parallel()
	p, ctx := newShop(t), t.Context()
	p.setOffers(p.site.URL(offersPath))
	p.Run()
	public := func() string {
		card := p.Card(slug)
		history, err := carddb.FactHistory(ctx, p.Store, card.ID, "", 0, 100)
		p.Must(err)
		shown, err := json.Marshal([]any{card, history})
		p.Must(err)
		return string(shown)
	}
	expect.Equal(t, "for editors", press.Value{Offers: p.offers().Offers}.String(), "Formule Sablier: 9.9 EUR")
	expect.Equal(t, "public by default", strings.Contains(public(), "Sablier") || strings.Contains(public(), offersPath), false)
	if _, err := carddb.RawPage(ctx, p.Store, p.site.URL(offersPath), time.Time{}); err == nil {
		t.Error("a copy of the page was kept")
	}

	agreement, err := p.Editor.RecordAgreement(ctx, editor.Consent{Source: press.SourceOffers, Domain: p.site.Host(), Reference: "courrier"})
	p.Must(err)
	expect.Mentions(t, "card", press.Text(public()), `[{"name":"Formule Sablier","price":9.9,"currency":"EUR","period":null,"valid_until":"2099-01-31T00:00:00Z"}]`)
	expect.Equal(t, "descriptive text", strings.Contains(public(), "boniment"), false)
	p.Must(p.Editor.EndAgreement(ctx, agreement.ID, ""))
	expect.Equal(t, "public after the agreement", strings.Contains(public(), "Sablier"), false)
}

func TestR7OffersAreAPageLikeAnother(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		arrange  func(paper)
		state    press.PageState
		requests int
		mining   string
	}{
		"disallowed": {func(p paper) { p.robots("User-agent: *\nDisallow: /abo") }, press.PageRefused, 0, "none"},
		"refused":    {func(p paper) { p.site.Handle(offersPath, fakepress.Status(http.StatusForbidden)) }, press.PageRefused, 2, "none"},
		"behind a login": {func(p paper) {
			p.site.Handle(offersPath, fakepress.Redirect(http.StatusFound, "/connexion"))
			p.site.Handle("/connexion", offersPage(""))
		}, press.PageFailed, 2, "none"},
		"reserved": {func(p paper) {
			p.site.Handle(offersPath, offersPage(`<meta name="tdm-reservation" content="1">`))
		}, press.PageRead, 2, "reserved"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newShop(t)
			test.arrange(p)
			p.setOffers(p.site.URL(offersPath))
			p.Run()
			p.runAfter(25 * time.Hour)
			expect.Equal(t, "state", p.offers().Page.State, test.state)
			expect.Equal(t, "requests in two days", p.site.Count(offersPath), test.requests)
			expect.Equal(t, "mining", p.Card(slug).TDM.State, test.mining)
		})
	}
}

func TestR7AnEditorPicksThePageFromASitemapAndAProductFeedReplacesIt(t *testing.T) {
	t.Parallel()
	p := newShop(t)
	p.site.Handle(indexPath, fakepress.Text("<urlset><url><loc>/contact</loc></url><url><loc>"+offersPath+"</loc></url></urlset>"))
	p.setOffers(p.site.URL(indexPath))
	p.Run()
	expect.Equal(t, "choices", fmt.Sprint(p.offers().Choices), fmt.Sprint([]string{p.site.URL(offersPath)}))
	expect.Equal(t, "requests before the editor picks", p.site.Count(offersPath), 0)
	p.setOffers(p.offers().Choices[0])
	p.Run()

	p.site.Handle("/produits.xml", fakepress.Content("application/xml", `<rss><channel><item><title>Un an</title><g:price>99 EUR</g:price></item></channel></rss>`))
	p.setOffers(p.site.URL("/produits.xml"))
	p.runAfter(2 * press.Day)
	expect.Equal(t, "offers", press.Value{Offers: p.offers().Offers}.String(), "Un an: 99 EUR")
	expect.Equal(t, "requests for the page", p.site.Count(offersPath), 1)
}
