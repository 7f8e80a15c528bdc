package ownership_test

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/registers/ownership"
	"github.com/kiosque/kiosque/internal/testkit/realfiles"
	"github.com/kiosque/kiosque/internal/testkit/registertest"
)

const (
	header  = "id\torigine\tqualificatif\tvaleur\tcible\r\n"
	fixture = header + "1\tSablier\tégal à\t60.50%\tLe Levant"
)

func fetch(t *testing.T, handler http.HandlerFunc) (registers.OwnershipData, error) {
	t.Helper()
	server := httptest.NewServer(handler)
	defer server.Close()
	return ownership.Fetch(t.Context(), server.Client(), server.URL)
}

func TestFetch(t *testing.T) {
	mux := http.NewServeMux()
	mux.Handle("/organisation-media.tsv", registertest.Reply(200, "\ufeff"+fixture+"\r\n2\tLe Levant\tinférieur à\t10,5 %\tLe Levant\r\n\t\t\t\t\r\n"))
	mux.Handle("/personne-media.tsv", registertest.Reply(200, header+"1\tAncien\tégal à\t0.00%\tLe Levant"))
	mux.Handle("/organisation-organisation.tsv", registertest.Reply(200, header+"1\tDune\tsupérieur à\t50%\tLe Levant"))
	mux.Handle("/personne-organisation.tsv", registertest.Reply(200, header+strings.Repeat("1\tFamille Erg\tcontrôle\t\tSablier\n", 2)))
	if undated, err := fetch(t, mux.ServeHTTP); err != nil || !undated.AsOf.IsZero() {
		t.Errorf("with no rankings: got %v, %v", undated.AsOf, err)
	}

	mux.Handle("/personnes.tsv", registertest.Reply(200, "Nom\trangChallenges2022\trangChallenges2023\nFamille Erg\t2025\t1"))
	got, err := fetch(t, mux.ServeHTTP)
	if err != nil {
		t.Fatal(err)
	}
	want := registers.OwnershipData{
		Media: []string{"Le Levant"},
		AsOf:  press.Time{Time: time.Date(2023, 1, 1, 0, 0, 0, 0, time.UTC)},
		Stakes: []press.Stake{
			holds("Sablier", 60.5, "Le Levant"),
			{Owner: "Le Levant (société)", Owned: "Le Levant", Relation: press.RelationLessThan, Percent: new(10.5)},
			{Owner: "Dune", Owned: "Le Levant (société)", Relation: press.RelationMoreThan, Percent: new(50.0)},
			controls("Famille Erg", "Sablier"),
		},
	}
	for i := range want.Stakes {
		s := &want.Stakes[i]
		s.Source, s.SourceURL, s.Licence, s.AsOf = "ownership", "https://github.com/mdiplo/Medias_francais", "ODC-By 1.0", want.AsOf
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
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
		"a column renamed": strings.Replace(fixture, "cible", "vers", 1),
		"a new relation":   strings.Replace(fixture, "égal à", "a vendu", 1),
		"a fraction":       strings.Replace(fixture, "60.50%", "0.605", 1),
		"not a number":     strings.Replace(fixture, "60.50", "NaN", 1),
		"half a row":       fixture + "\n2\tDune",
	} {
		if _, err := fetch(t, registertest.Reply(200, body)); !errors.Is(err, registers.ErrFormat) {
			t.Errorf("%s: got %v, want ErrFormat", name, err)
		}
	}
	if _, err := fetch(t, registertest.CutOff(fixture)); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("cut off: got %v", err)
	}
}

func TestRealData(t *testing.T) {
	data, err := fetch(t, http.FileServer(http.Dir(filepath.Join(realfiles.Root(t), "official", "mdiplo"))).ServeHTTP)
	if err != nil || data.AsOf.Year() != 2024 {
		t.Fatalf("as of %v: %v", data.AsOf, err)
	}
	graph := ownership.NewGraph(data)
	t.Logf("%d outlets, %d links", len(graph.Media()), len(data.Stakes))
	want := map[string]string{
		"Le Figaro":   "Famille Dassault 100% controls",
		"BFM TV":      "Rodolphe Saadé 73% controls",
		"M6":          "Famille Mohn; Rodolphe Saadé 7.3%",
		"Le Monde":    "Xavier Niel controls; Madison Cox 19.575%",
		"La Provence": "Rodolphe Saadé 73% controls",
	}
	mains := map[string]string{"L’Opinion": "", "Arte": "", "Europe 1": "Vincent Bolloré", "M6": "Famille Mohn", "Les Échos": "Bernard Arnault"}
	for _, name := range graph.Media() {
		chain := graph.Chain(ownership.Outlet{Name: name, MediaName: name})
		if chain.Main == nil {
			t.Logf("%s has no main owner: %s", name, describe(chain.Final))
		}
		if wantMain, listed := mains[name]; listed && mainOf(chain) != wantMain {
			t.Errorf("%s: the main owner is %q", name, mainOf(chain))
		}
		if got := describe(chain.Final); got == "" || (want[name] != "" && got != want[name]) {
			t.Errorf("%s: got %q", name, got)
		}
		delete(want, name)
	}
	if len(want) > 0 {
		t.Errorf("not among the outlets: %v", want)
	}
}
