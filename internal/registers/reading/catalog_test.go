package reading_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/registerdb"
	"github.com/kiosque/kiosque/internal/testkit/expect"
)

// register syncs a CPPAP list whose rows are "title;qualification;address", numbered from 90001.
func (r registry) register(siren string, rows ...string) {
	r.T.Helper()
	var list strings.Builder
	list.WriteString("editeur;siret;statut_inscription;numero_cppap;date_expiration_inscription;nom_du_titre_de_presse;qualification;url_spel\n")
	for i, row := range rows {
		fmt.Fprintf(&list, "SABLIER;%s00000;Inscrit;%d;2099-01-31;%s\n", siren, 2590001+i, row)
	}
	r.host.Handle("/cppap.csv", fakepress.Content("text/csv", list.String()))
	if run := r.Sync(press.SourceCPPAP); run.State != press.SourceOK {
		r.T.Fatal(run)
	}
}

func (r registry) wantSIREN(slug, siren string, check press.SourceState) {
	r.T.Helper()
	card := r.Card(slug)
	if got := card.Facts[press.FactSIREN].Value.Text; got != siren || card.Checks[press.SourceCPPAP].State != check {
		r.T.Errorf("%s has the SIREN %q and the check %+v, want %q and %s", slug, got, card.Checks[press.SourceCPPAP], siren, check)
	}
}

func TestANearRowOfTheCPPAPWaitsForAnEditor(t *testing.T) {
	t.Parallel()
	r, ctx := newRegistry(t), t.Context()
	choose := func(slug, id string) error {
		return r.Editor.ChooseRegistration(ctx, slug, editor.RegistrationChoice{ID: id})
	}
	r.outlet("phare", "Le Phare")
	r.outlet("vigie", "La Vigie", "vigie-tv.test")
	r.outlet("fanal", "Le Fanal")
	r.outlet("dune", "La Dune")
	rows := []string{"LE PHARE;;", "vigie-tv.test;IPG;www.vigie-tv.test", "fanal.test;IPG;fanal.test", "LE FANAL;;", "ERG HEBDO;;"}
	r.register(gazetteSIREN, rows...)
	r.wantSIREN("phare", "", press.SourceAwaitingReview)
	r.wantSIREN("vigie", "", press.SourceAwaitingReview)
	r.wantSIREN("fanal", gazetteSIREN, press.SourceOK)
	r.wantSIREN("dune", "", press.SourceOK)

	found, err := registerdb.SearchRegistrations(ctx, r.Store, "hébdo sablier", 10)
	if err != nil || len(found) != 1 {
		t.Fatalf("the search gave %+v, %v", found, err)
	}
	r.Must(choose("dune", found[0].ID))
	r.Must(choose("phare", "90001-le-phare"))
	r.Must(choose("vigie", ""))
	if err := choose("vigie", "90009-le-phare"); !errors.Is(err, press.ErrInvalid) {
		t.Errorf("choosing a row that does not exist gave %v", err)
	}

	// Choices outlast a sync, and follow the row.
	r.register(otherSIREN, rows...)
	r.wantSIREN("phare", otherSIREN, press.SourceOK)
	r.wantSIREN("dune", otherSIREN, press.SourceOK)
	r.wantSIREN("vigie", "", press.SourceOK)
	expect.Equal(t, "the entry is the printed edition's", r.Card("phare").Registration.Print, true)

	// An exact match can be overruled, and a number that passes to another title takes no choice with it.
	r.Must(choose("fanal", ""))
	r.wantSIREN("fanal", "", press.SourceAwaitingReview)
	rows[0] = "LE CLAIRON;;"
	r.register(otherSIREN, rows...)
	r.wantSIREN("phare", "", press.SourceOK)
}

func TestANearTitleWaitsAndAnyTitleCanBeChosen(t *testing.T) {
	t.Parallel()
	r := newRegistry(t)
	r.owned("Radio Levant International", "Le Clairon")
	r.outlet("rli", "Radio Levant internationale")
	r.wantOwner("rli", "", true)
	r.Must(r.Editor.ChooseTitle(t.Context(), "rli", editor.TitleChoice{}))
	r.wantOwner("rli", "", false)
	r.Must(r.Editor.ChooseTitle(t.Context(), "rli", editor.TitleChoice{Title: "Le Clairon"}))
	r.wantOwner("rli", "Groupe Le Clairon", false)
}

func TestTheCatalogAddsEachServiceOnce(t *testing.T) {
	t.Parallel()
	r, ctx := newRegistry(t), t.Context()
	if _, err := r.Editor.AddCatalog(ctx, false); !errors.Is(err, press.ErrConflict) {
		t.Errorf("with no list, got %v", err)
	}
	add := func(all bool, want editor.CatalogAdded) {
		t.Helper()
		got, err := r.Editor.AddCatalog(ctx, all)
		r.Must(err)
		expect.Equal(t, "the outcome", got, want)
	}
	r.Add("fanal", "http://www.fanal.test/fr/")
	r.outlet("vigie", "La Vigie", "www.vigie-tv.test")
	r.outlet("phare", "Le Phare")
	r.outlet("erg", "L'Erg", "erg-info.test")
	r.Must(r.Editor.Remove(ctx, "erg", ""))
	_, err := r.Editor.Exclude(ctx, "ferme.test", false, "")
	r.Must(err)
	r.register(gazetteSIREN,
		"fanal.test;IPG;fanal.test", "vigie-tv.test;IPG;vigie-tv.test", "lephare.test;IPG;lephare.test", "erg-info.test;IPG;erg-info.test",
		"ferme.test;IPG;www.ferme.test", "Lettre - Newsletter;IPG;Lettre - Newsletter", "PAPIER;IPG;",
		"dune.test;IPG;http://www.dune.test dune-bis.test", "dune.test/fr;IPG;dune.test/fr", "Voiles;;voiles.test")
	sent := len(r.host.Requests())

	add(false, editor.CatalogAdded{Services: 7, Added: 1, Followed: 2, Awaiting: 1, Excluded: 1, Removed: 1, NoSite: 1})
	add(true, editor.CatalogAdded{Services: 8, Added: 1, Followed: 3, Awaiting: 1, Excluded: 1, Removed: 1, NoSite: 1})
	expect.Equal(t, "requests", len(r.host.Requests()), sent)
	card := r.Card("voiles")
	expect.Equal(t, "the site", card.SiteURL, "https://voiles.test")
	expect.Equal(t, "the SIREN's origin", card.Facts[press.FactSIREN].Origin, press.OriginRegistry)
	expect.Equal(t, "the publisher", card.Facts[press.FactPublisher].Value.Text, "SABLIER")

	r.Must(r.Editor.Remove(ctx, "voiles", ""))
	r.Must(r.Editor.ChooseRegistration(ctx, "phare", editor.RegistrationChoice{}))
	add(true, editor.CatalogAdded{Services: 8, Added: 1, Followed: 3, Excluded: 1, Removed: 2, NoSite: 1})
	add(true, editor.CatalogAdded{Services: 8, Followed: 4, Excluded: 1, Removed: 2, NoSite: 1})
}

func TestTheStarterListCompletesWhatTheCatalogAdded(t *testing.T) {
	t.Parallel()
	r, ctx := newRegistry(t), t.Context()
	r.register(gazetteSIREN, "lemonde.fr;IPG;http://www.lemonde.fr")
	_, err := r.Editor.AddCatalog(ctx, false)
	r.Must(err)
	_, err = r.Editor.AddStarter(ctx)
	r.Must(err)
	outlets, err := store.OutletsOnSite(ctx, r.Store, "lemonde.fr")
	if err != nil || len(outlets) != 1 || outlets[0].Name != "Le Monde" {
		t.Fatalf("got %+v, %v", outlets, err)
	}
	again, err := r.Editor.AddStarter(ctx)
	r.Must(err)
	expect.Equal(t, "outlets looked at the second time", again.Outlets, 0)
}

func TestAServiceOfTheCatalogGetsItsFeeds(t *testing.T) {
	t.Parallel()
	r := newRegistry(t)
	site := r.Site()
	site.Handle("/", fakepress.Content("text/html", `<title>La Dune</title><link rel="alternate" type="application/rss+xml" href="/rss.xml">`))
	r.register(gazetteSIREN, "La Dune;IPG;"+site.URL("/"))
	_, err := r.Editor.AddCatalog(t.Context(), false)
	r.Must(err)
	expect.Equal(t, "requests before the work is run", len(site.Requests()), 0)
	r.Run()
	expect.Equal(t, "feeds", len(r.Card("la-dune").Feeds), 1)
}
