package pass_test

import (
	"net/http"
	"testing"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers/profile"
	"github.com/kiosque/kiosque/internal/store/carddb"
	"github.com/kiosque/kiosque/internal/store/registerdb"
	"github.com/kiosque/kiosque/internal/testkit/expect"
)

const gazetteSIREN = "000000018"

// newSite starts another publisher's site, whose notice names another director.
func (p paper) newSite() *fakepress.Site {
	site := p.Site()
	site.Handle("/", home(legalPath))
	site.Handle(legalPath, legalNotice("Maëlle Tourvanne", ""))
	return site
}

func (p paper) moveTo(address string) error {
	return p.Editor.Edit(p.T.Context(), slug, editor.OutletEdit{SiteURL: &address})
}

func TestAMoveToAnotherSiteForgetsWhatWasFoundOnTheFormer(t *testing.T) {
	t.Parallel()
	p, ctx := newPublisher(t), t.Context()
	p.site.Handle(legalPath, legalNotice("Hélène Varnier", "SIREN : "+gazetteSIREN))
	p.Must(p.Editor.Edit(ctx, slug, editor.OutletEdit{Pages: editor.PagesEdit{Charter: new(p.site.URL(charterPath))}}))
	p.Run()
	id, record := p.Card(slug).ID, press.Company{Source: press.SourceCompany, SIREN: gazetteSIREN, Name: "EDITIONS DU LEVANT"}
	_, err := registerdb.SaveLookup(ctx, p.Store, id, press.Lookup{Source: record.Source, Subject: gazetteSIREN}, &record)
	p.Must(err)
	p.Must(carddb.ReplaceFacts(ctx, p.Store, id, press.OriginRegistry, string(record.Source), record.Facts(), p.Now()))
	p.Must(profile.Update(ctx, p.Store))

	p.Must(p.moveTo(p.site.URL("/accueil")))
	expect.Equal(t, "the director after a change within the site", p.director(), "Hélène Varnier")
	expect.Equal(t, "records after a change within the site", len(p.Card(slug).Companies), 1)

	p.Must(p.moveTo(p.newSite().URL("/")))
	card := p.Card(slug)
	if _, given := card.Facts[press.FactCharters]; !given || len(card.Facts) != 1 || len(card.Companies) != 0 {
		t.Errorf("the card has %+v and %+v, want only the charters of the page that an editor gave", card.Facts, card.Companies)
	}
	expect.Equal(t, "the notice", card.Pages.Legal, press.Page{State: press.PageNotChecked})

	p.Refresh(slug, press.PartFacts)
	expect.Equal(t, "the director on the new site", p.director(), "Maëlle Tourvanne")
	p.wantAsked("/", legalPath, charterPath, aboutPath, charterPath)
}

func TestAnAnswerFromTheFormerSiteIsDropped(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		path   string
		answer http.Handler
	}{
		"home":          {"/", home(legalPath)},
		"failed home":   {"/", fakepress.Status(http.StatusNotFound)},
		"notice":        {legalPath, legalNotice("Hélène Varnier", "")},
		"failed notice": {legalPath, fakepress.Status(http.StatusNotFound)},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newPublisher(t)
			address := p.newSite().URL("/")
			p.site.Handle(test.path, during(func() {
				if err := p.moveTo(address); err != nil {
					t.Error(err)
				}
			}, test.answer))
			p.Run()
			p.Run()
			expect.Equal(t, "the director", p.director(), "Maëlle Tourvanne")
		})
	}
}
