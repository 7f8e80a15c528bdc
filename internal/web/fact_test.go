package web

import (
	"testing"

	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/carddb"
	"github.com/kiosque/kiosque/internal/testkit/rig"
	"github.com/kiosque/kiosque/internal/web/page/pagetest"
)

func TestTheCardSaysWhatARegisterConfirmsAndWhatDiffers(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	site := r.Site()
	outlet := r.Add("phare", site.URL("/"))
	site.Handle("/", fakepress.HTML(`<footer><a href="/mentions-legales">Mentions légales</a> <a href="/charte">Charte de déontologie</a></footer>`))
	site.Handle("/mentions-legales", fakepress.HTML(`<h1>Mentions légales</h1><p>Éditeur : Rivage Presse, SARL<p>Directeur de la publication : Levant Communication`))
	site.Handle("/charte", fakepress.HTML(`<h1>Charte de déontologie</h1><p>Nous vérifions tout.`))
	r.Run()
	record := press.Company{Source: press.SourceCompany, Name: "RIVAGE PRESSE", LegalForm: "SAS"}
	r.Must(carddb.ReplaceFacts(t.Context(), r.Store, outlet.ID, press.OriginRegistry, string(record.Source), record.Facts(), r.Now()))

	card := pagetest.Get(t, pagesOf(r), "/media/phare?lang=en")
	wantText(t, card, "Confirmed by a register", "same value as: Company register",
		"Another source differs Legal notice. Value read there: SARL", "The charter that the outlet publishes")
	wantNoText(t, card, "Levant Communication")
}
