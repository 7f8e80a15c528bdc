package company_test

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/registers/company"
	"github.com/kiosque/kiosque/internal/testkit/registertest"
)

const siren = "123456782"

const fixture = `{"results": [{"siren": "999999998", "nom_complet": "AUTRE"}, {
	"siren": "123456782", "nom_complet": "SABLIER (SBL)", "nom_raison_sociale": " SABLIER\u0000 ",
	"nature_juridique": "5710", "etat_administratif": "C", "siege": {"adresse": "1 RUE DU PORT 29200 BREST"},
	"dirigeants": [
		{"nom": "EXEMPLE", "prenoms": "ANNE", "date_de_naissance": "1970-01", "qualite": "Président de SAS"},
		{"nom": "[NON-DIFFUSIBLE]", "prenoms": "[NON-DIFFUSIBLE]", "qualite": "Autre"},
		{"denomination": "HOLDING SABLIER", "qualite": null},
		{"denomination": "AUDIT OUEST", "qualite": "Commissaire aux comptes titulaire"}],
	"finances": {"2022": {"ca": 0, "resultat_net": null}, "2023": {"ca": 5000000000, "resultat_net": 0}, "2024": {"resultat_net": -12}}}]}`

func lookup(t *testing.T, siren string, handler http.HandlerFunc) (press.Company, error) {
	t.Helper()
	server := httptest.NewServer(handler)
	defer server.Close()
	return company.Lookup(t.Context(), server.Client(), server.URL+"/", siren)
}

func TestLookup(t *testing.T) {
	got, err := lookup(t, "123 456 782", func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/search" || r.FormValue("q") != siren {
			t.Errorf("asked for %s", r.URL)
		}
		fmt.Fprint(w, fixture)
	})
	if err != nil {
		t.Fatal(err)
	}
	want := press.Company{
		Source: press.SourceCompany, SourceURL: "https://annuaire-entreprises.data.gouv.fr/entreprise/" + siren,
		SIREN: siren, Name: "SABLIER", LegalForm: "SAS", Address: "1 RUE DU PORT 29200 BREST", Closed: true,
		Officers: []press.Officer{{Name: "ANNE EXEMPLE", Role: "Président de SAS"}, {Name: "HOLDING SABLIER"}},
		Finances: []press.Accounts{{Year: 2024, NetIncome: new(int64(-12))}, {Year: 2023, Revenue: new(int64(5e9))}},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestLegalFormAndAddress(t *testing.T) {
	for code, want := range map[string]struct {
		form    press.Text
		address bool
	}{
		"1000": {"entreprise individuelle", false}, "": {"", false},
		"5499": {"SARL", true}, "5699": {"SA", true}, "9220": {"association", true}, "9970": {"", true},
	} {
		got, err := lookup(t, siren, registertest.Reply(200, strings.Replace(fixture, "5710", code, 1)))
		if err != nil || got.LegalForm != want.form || (got.Address != "") != want.address {
			t.Errorf("category %q: got %q, %q, %v", code, got.LegalForm, got.Address, err)
		}
	}
}

func TestNotFound(t *testing.T) {
	for _, body := range []string{`{"results": []}`, `{"results": [{"siren": "999999998"}]}`} {
		if _, err := lookup(t, siren, registertest.Reply(200, body)); !errors.Is(err, press.ErrNotFound) {
			t.Errorf("%s: got %v", body, err)
		}
	}
}

func TestFailures(t *testing.T) {
	for _, code := range []int{401, 429, 500, 503} {
		_, err := lookup(t, siren, registertest.Reply(code, fixture))
		if status, ok := errors.AsType[*registers.StatusError](err); !ok || status.Code != code {
			t.Errorf("HTTP %d: got %v", code, err)
		}
	}
	for name, body := range map[string]string{
		"empty":              "",
		"a web page":         "<html><p>Maintenance</p></html>",
		"no results":         `{"data": []}`,
		"no SIREN":           `{"results": [{"id": "123456782"}]}`,
		"finances as a list": `{"results": [{"siren": "123456782", "finances": [1]}]}`,
	} {
		if _, err := lookup(t, siren, registertest.Reply(200, body)); !errors.Is(err, registers.ErrFormat) {
			t.Errorf("%s: got %v, want ErrFormat", name, err)
		}
	}
	if _, err := lookup(t, siren, registertest.CutOff(fixture)); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("cut off: got %v", err)
	}
}

func TestRealAnswers(t *testing.T) {
	for siren, name := range map[string]press.Text{"552032534": "DANONE", "356000000": "LA POSTE"} {
		got, err := lookup(t, siren, registertest.Sample(t, "recherche-entreprises", "search-"+siren+".json"))
		if err != nil || got.Name != name || got.LegalForm != "SA" || len(got.Officers) == 0 || len(got.Finances) != 1 ||
			strings.Contains(fmt.Sprint(got.Officers), "MAZARS") {
			t.Errorf("got %+v, %v", got, err)
		}
	}
	if _, err := lookup(t, siren, registertest.Sample(t, "recherche-entreprises", "search-empty.json")); !errors.Is(err, press.ErrNotFound) {
		t.Errorf("empty search: got %v", err)
	}
}
