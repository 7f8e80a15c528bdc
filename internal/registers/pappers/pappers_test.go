package pappers_test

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
	"github.com/kiosque/kiosque/internal/registers/pappers"
	"github.com/kiosque/kiosque/internal/testkit/registertest"
)

const (
	siren = "123456782"
	key   = "key-for-tests"
)

const fixture = `{"siren": "123456782", "nom_entreprise": "SABLIER", "categorie_juridique": "5599",
	"capital": 1500.5, "devise_capital": "Euros", "entreprise_cessee": null,
	"siege": {"adresse_ligne_1": "1 RUE DU PORT", "code_postal": "29200", "ville": "BREST"},
	"representants": [
		{"nom_complet": "Anne Exemple", "qualite": "Président", "date_de_naissance": "1970-01-01", "ville": "QUIMPER"},
		{"nom_complet": "AUDIT OUEST", "qualite": "Commissaire aux comptes suppléant"}],
	"finances": [{"annee": 2023, "chiffre_affaires": 10.4, "resultat": null}, {"annee": 2024, "resultat": -3}],
	"beneficiaires_effectifs": [{"nom": "EXEMPLE", "prenom": "ANNE", "pourcentage_parts": 60, "pourcentage_votes": 80}]}`

func lookup(t *testing.T, siren string, handler http.HandlerFunc) (press.Company, error) {
	t.Helper()
	server := httptest.NewServer(handler)
	defer server.Close()
	return pappers.Lookup(t.Context(), server.Client(), server.URL+"/v2", key, siren)
}

func TestLookup(t *testing.T) {
	for status, incomplete := range map[int]bool{200: false, 206: true} {
		got, err := lookup(t, siren, func(w http.ResponseWriter, r *http.Request) {
			if r.RequestURI != "/v2/entreprise?siren="+siren || r.Header.Get("Api-Key") != key {
				t.Errorf("asked for %s with %v", r.URL, r.Header)
			}
			registertest.Reply(status, fixture)(w, r)
		})
		if err != nil {
			t.Fatal(err)
		}
		want := press.Company{
			Source: press.SourcePappers, SourceURL: "https://www.pappers.fr/entreprise/" + siren, SIREN: siren,
			Name: "SABLIER", LegalForm: "SA", Address: "1 RUE DU PORT 29200 BREST", CapitalEUR: new(1500.5),
			Officers:         []press.Officer{{Name: "Anne Exemple", Role: "Président"}},
			Finances:         []press.Accounts{{Year: 2024, NetIncome: new(int64(-3))}, {Year: 2023, Revenue: new(int64(10))}},
			BeneficialOwners: []press.Holder{{Name: "ANNE EXEMPLE", Percent: new(60.0)}},
			Incomplete:       incomplete,
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	}
}

func TestWhatIsNotShown(t *testing.T) {
	for _, fields := range []string{
		`"beneficiaires_effectifs": []`,
		`"beneficiaires_effectifs": null`,
		`"capital": 50000, "devise_capital": "Francs"`,
		`"categorie_juridique": "1000", "siege": {"ville": "BREST"}`,
	} {
		got, err := lookup(t, siren, registertest.Reply(200, `{"siren": "123456782", `+fields+"}"))
		if err != nil || got.BeneficialOwners != nil || got.CapitalEUR != nil || got.Address != "" {
			t.Errorf("%s: got %+v, %v", fields, got, err)
		}
	}
}

func TestErrorsNameTheCauseButNotTheKey(t *testing.T) {
	badRedirect := func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Location", "/%zz"+key)
		w.WriteHeader(http.StatusFound)
	}
	for _, tc := range []struct {
		handler http.HandlerFunc
		kind    error
		says    string
	}{
		{registertest.Reply(401, "Clé inconnue : "+key), registers.ErrCredentials, "refused"},
		{registertest.Reply(401, `{"message": "Plus assez de cr\u00e9dits pour `+key+`"}`), registers.ErrCredentials, "credits are spent"},
		{registertest.Reply(404, key), press.ErrNotFound, "no such company"},
		{registertest.Reply(200, `{"siren": "`+key+`"}`), registers.ErrFormat, "SIREN"},
		{badRedirect, nil, "[secret]"},
	} {
		_, err := lookup(t, siren, tc.handler)
		if message := fmt.Sprint(err); (tc.kind != nil && !errors.Is(err, tc.kind)) || !strings.Contains(message, tc.says) || strings.Contains(message, key) {
			t.Errorf("got %v, want %q", err, tc.says)
		}
	}
}

func TestFailures(t *testing.T) {
	for _, code := range []int{429, 500, 503} {
		_, err := lookup(t, siren, registertest.Reply(code, fixture))
		if status, ok := errors.AsType[*registers.StatusError](err); !ok || status.Code != code {
			t.Errorf("HTTP %d: got %v", code, err)
		}
	}
	for name, body := range map[string]string{
		"empty":           "",
		"a web page":      "<html><p>Maintenance</p></html>",
		"no record":       "{}",
		"another company": `{"siren": "999999998"}`,
		"capital as text": `{"siren": "123456782", "capital": "mille"}`,
	} {
		if _, err := lookup(t, siren, registertest.Reply(200, body)); !errors.Is(err, registers.ErrFormat) {
			t.Errorf("%s: got %v, want ErrFormat", name, err)
		}
	}
	if _, err := lookup(t, siren, registertest.CutOff(fixture)); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("cut off: got %v", err)
	}
}

func TestRealAnswer(t *testing.T) {
	got, err := lookup(t, "443061841", registertest.Sample(t, "pappers", "entreprise-443061841.json"))
	if err != nil || got.Name != "GOOGLE FRANCE" || got.LegalForm != "SARL" || !cmp.Equal(got.CapitalEUR, new(1e6)) ||
		len(got.Officers) != 2 || len(got.Finances) != 5 || len(got.BeneficialOwners) != 2 {
		t.Errorf("got %+v, %v", got, err)
	}
}
