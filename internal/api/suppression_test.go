package api_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers/profile"
	"github.com/kiosque/kiosque/internal/store/carddb"
	"github.com/kiosque/kiosque/internal/store/registerdb"
)

func TestASuppressedValueShowsNowhere(t *testing.T) {
	t.Parallel()
	const siren = "123456782"
	for key, traces := range map[press.FactKey][]string{
		press.FactAddress:   {"glycines"},
		press.FactSIREN:     {siren, "123 456 782"},
		press.FactPublisher: {"levant"},
		press.FactCapital:   {"150000", "150 000"},
		press.FactCPPAP:     {"95488"},
	} {
		t.Run(string(key), func(t *testing.T) {
			t.Parallel()
			s, ctx := newService(t).asEditor(), t.Context()
			site := s.Site()
			id := s.Add("gazette", site.URL("/")).ID
			site.Handle("/", fakepress.HTML(`<footer><a href="/mentions-legales">Mentions légales</a></footer>`))
			site.Handle("/mentions-legales", fakepress.HTML(`<h1>Mentions légales</h1>
				<p>Le site est édité par la société Éditions du Levant, SAS au capital de 150 000 euros, RCS Lyon 123 456 782,
				dont le siège social est situé 12 rue des Glycines, 69003 Lyon.</p><p>Directrice de la publication : Hélène Varnier</p>`))
			s.Run()
			s.Must(registerdb.ReplaceRegistrations(ctx, s.Store, []press.Registration{{
				Address: site.Host(), Title: "La Gazette", Publisher: "EDITIONS DU LEVANT", SIREN: siren, Number: "0927 Y 95488", Registered: true,
			}}))
			record := press.Company{
				Source: press.SourceCompany, SourceURL: "https://register.example/" + siren, SIREN: siren,
				Name: "EDITIONS DU LEVANT", Address: "12 RUE DES GLYCINES 69003 LYON", CapitalEUR: new(150000.0),
			}
			_, err := registerdb.SaveLookup(ctx, s.Store, id, press.Lookup{Source: record.Source, Subject: siren}, &record)
			s.Must(err)
			s.Must(carddb.ReplaceFacts(ctx, s.Store, id, press.OriginRegistry, string(record.Source), record.Facts(), s.Now()))
			s.Must(profile.Update(ctx, s.Store))
			if get[press.Card](s, "/v1/media/gazette").Registration == nil {
				t.Fatal("the outlet has no registration")
			}
			wantShown := func(want bool) {
				t.Helper()
				public := strings.ToLower(s.call("GET /v1/media/gazette", "").body + s.call("GET /v1/media/gazette/history", "").body)
				for _, trace := range traces {
					equal(t, trace+" shows", strings.Contains(public, trace), want)
				}
				equal(t, "an unrelated quotation shows", strings.Contains(public, "directrice de la publication"), true)
			}

			s.call("PUT /v1/media/gazette/facts/"+string(key), `{"value": null}`).want(http.StatusOK)
			wantShown(false)
			s.call("DELETE /v1/media/gazette/facts/"+string(key), "").want(http.StatusNoContent)
			wantShown(true)
		})
	}
}
