package cppap_test

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/registers/cppap"
	"github.com/kiosque/kiosque/internal/testkit/registertest"
)

const (
	header  = "editeur;siret;nom_du_titre_de_presse;statut_inscription;numero_cppap;date_expiration_inscription;qualification;url_spel\r\n"
	fixture = header +
		"SABLIER;12345678200010;Le Levant;Inscrit;2590001;2029-12-31;IPG;\"https:/WWW.Levant.example/Sport/\nlevant.test\"\r\n" +
		"DUNE;12345678300010;La Dune;Non Inscrit;2590002;;;dune.example\r\n" +
		"DUNE;;Lettre;Inscrit;2590003;;;Dune.info - Newsletter\r\n" +
		"DUNE;;Blog;Inscrit;2590004;;;https://platform.example/?blog=4\r\n" +
		"DUNE;;Papier;Inscrit;2590005;;;\r\n"
)

func fetch(t *testing.T, handler http.HandlerFunc) ([]press.Registration, error) {
	t.Helper()
	server := httptest.NewServer(handler)
	defer server.Close()
	return cppap.Fetch(t.Context(), server.Client(), server.URL)
}

func TestPublicationsThroughTheDataset(t *testing.T) {
	const page = "https://data.example/list"
	levant := press.Registration{
		ID: "90001-le-levant", Title: "Le Levant", Publisher: "SABLIER", SIREN: "123456782", Registered: true, Qualification: "IPG",
		ExpiresAt: press.Time{Time: time.Date(2029, 12, 31, 0, 0, 0, 0, time.UTC)}, SourceURL: page,
	}
	want := []press.Registration{
		levant, levant,
		{ID: "90002-la-dune", Address: "dune.example", SiteURL: "https://dune.example", Title: "La Dune", Publisher: "DUNE", SourceURL: page},
		{ID: "90003-lettre", Title: "Lettre", Publisher: "DUNE", Registered: true, SourceURL: page},
		{ID: "90004-blog", Title: "Blog", Publisher: "DUNE", Registered: true, SourceURL: page},
		{ID: "90005-papier", Title: "Papier", Publisher: "DUNE", Registered: true, Print: true, SourceURL: page},
	}
	want[0].Address, want[1].Address = "levant.example/sport", "levant.test"
	want[0].SiteURL, want[1].SiteURL = "https://WWW.Levant.example/Sport/", "https://levant.test"
	for _, list := range []string{fixture, "\ufeff" + strings.ReplaceAll(fixture, ";", ",")} {
		mux := http.NewServeMux()
		mux.Handle("/new", registertest.Reply(200, list))
		mux.Handle("/api/1/datasets/liste-des-publications-de-presse/", registertest.Reply(200, `{"page": "`+page+`", "resources": [
	{"url": "/notes.csv", "type": "documentation", "last_modified": "2026-09-01"},
	{"url": "/old", "format": "csv", "last_modified": "2025-01-01"},
	{"url": "/new", "format": "csv", "type": "main", "last_modified": "2026-01-01"}]}`))
		got, err := fetch(t, mux.ServeHTTP)
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	}
}

func TestOnlineServices(t *testing.T) {
	got, err := fetch(t, registertest.Reply(200, "Editeur;Service;url;Qualification;Numéro CPPAP\nDUNE;Dune;dune.example;39bisA;0228 Z 90002\nDUNE;Erg;erg.example;;2590003"))
	if err != nil || len(got) != 2 {
		t.Fatalf("got %+v, %v", got, err)
	}
	if e := got[0]; e.Number != "0228 Z 90002" || e.ExpiresAt.Format(time.DateOnly) != "2028-02-29" || e.Qualification != "39 bis A" || !e.Registered {
		t.Errorf("got %+v", e)
	}
	if got[1].Number != "" {
		t.Errorf("%q is not a printed number", got[1].Number)
	}
}

// routed is a client that hands every request to a handler, whatever its host.
type routed struct{ http.Handler }

func (c routed) Do(request *http.Request) (*http.Response, error) {
	recorder := httptest.NewRecorder()
	c.ServeHTTP(recorder, request)
	response := recorder.Result()
	response.Request = request
	return response, nil
}

func TestAFileThatRobotsForbidIsReadFromItsExport(t *testing.T) {
	mux := http.NewServeMux()
	mux.Handle("data.test/record", registertest.Reply(200,
		`{"resources": [{"id": "0a-1b", "format": "csv", "url": "https://static.data.gouv.fr/resources/services/20260626/list.csv"}]}`))
	mux.Handle("tabular-api.data.gouv.fr/api/resources/0a-1b/data/csv/", registertest.Reply(200,
		"__id,Editeur,Service,url,Qualification,Numéro CPPAP\n1,DUNE,Dune,dune.example,IPG,0228 Z 90002\n"))
	got, err := cppap.Fetch(t.Context(), routed{mux}, "https://data.test/record")
	if err != nil || len(got) != 1 || got[0].ID != "90002-dune" {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestFailures(t *testing.T) {
	for _, code := range []int{401, 429, 500, 503} {
		_, err := fetch(t, registertest.Reply(code, fixture))
		if status, ok := errors.AsType[*registers.StatusError](err); !ok || status.Code != code {
			t.Errorf("HTTP %d: got %v", code, err)
		}
	}
	for name, body := range map[string]string{
		"empty":            "",
		"a web page":       "<html><p>Maintenance</p></html>",
		"no rows":          header,
		"a column renamed": strings.Replace(fixture, "siret", "id", 1),
		"a new status":     strings.Replace(fixture, "Inscrit", "Oui", 1),
		"half a row":       fixture + "DUNE;1234",
		"no file":          `{"resources": []}`,
	} {
		if _, err := fetch(t, registertest.Reply(200, body)); !errors.Is(err, registers.ErrFormat) {
			t.Errorf("%s: got %v, want ErrFormat", name, err)
		}
	}
	if _, err := fetch(t, registertest.CutOff(fixture)); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("cut off: got %v", err)
	}
}

func TestRealLists(t *testing.T) {
	for _, name := range []string{"publications-extract-2026-08.csv", "spel-2026-06-26.csv"} {
		entries, err := fetch(t, registertest.Sample(t, "cppap", name))
		if err != nil || len(entries) < 1000 {
			t.Fatalf("%s: %d entries, %v", name, len(entries), err)
		}
		t.Logf("%s: %d entries", name, len(entries))
		for site, siren := range map[string]press.Text{"lefigaro.fr": "542077755", "lemonde.fr": "433891850", "mediapart.fr": "500631932"} {
			if got, _ := cppap.Match(entries, "https://www."+site+"/"); got.SIREN != siren && (got.SIREN != "" || got.Number == "") {
				t.Errorf("%s: %s has neither its SIREN nor a number: %+v", name, site, got)
			}
		}
		for _, site := range []string{"https://blogs.mediapart.fr/", "https://villactu.fr/"} {
			if got, ok := cppap.Match(entries, site); ok {
				t.Errorf("%s: %s matched %+v", name, site, got)
			}
		}
	}
	if _, err := fetch(t, registertest.Sample(t, "cppap", "agences-2026-03-27.csv")); !errors.Is(err, registers.ErrFormat) {
		t.Errorf("the list of agencies: got %v", err)
	}
}
