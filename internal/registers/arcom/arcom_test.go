package arcom_test

// Every page and feed here is SYNTHETIC. No real one was available: the markup follows the
// selectors of a third party's client, as of June 2026.

import (
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/registers/arcom"
	"github.com/kiosque/kiosque/internal/testkit/realfiles"
)

const (
	listingPath = "/se-documenter/espace-juridique/decisions"
	feedPath    = "/rss/decisions"
	folder      = "https://regulator.test" + listingPath + "/"
)

func syntheticRow(address, title string, measures ...string) string {
	return fmt.Sprintf(`<div class="views-row"><div class="card card-v3">
		<div class="card-infos"><ul class="tag-list"><li>04 mai 2026</li><li>Télévision</li></ul></div>
		<h2 class="card-title"><a href="%s"> %s </a></h2>
		<div class="card-footer"><ul class="tag-list"><li>%s</li></ul></div></div></div>`,
		address, html.EscapeString(title), strings.Join(measures, "</li><li>"))
}

// syntheticListing serves pages whose pager shows only the next one.
func syntheticListing(pages ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		number, _ := strconv.Atoi(r.FormValue("page"))
		fmt.Fprintf(w, `%s<a href="/actualites?page=40">Actualités</a><ul class="pagination"><li><a class="page-link" href="?a=1&amp;page=%d">Suivante</a></ul>`,
			pages[number], min(number+1, len(pages)-1))
	}
}

func numberedPages(n int) []string {
	pages := make([]string, n)
	for i := range pages {
		pages[i] = syntheticRow(fmt.Sprint(listingPath, "/d", i), "Décision", "Intervention")
	}
	return pages
}

func fetch(t *testing.T, listing, feed http.Handler, known ...string) ([]registers.SourceDecision, *fakepress.Site, error) {
	t.Helper()
	site := fakepress.NewSite()
	site.Handle(listingPath, listing)
	site.Handle(feedPath, feed)
	server := httptest.NewServer(site)
	defer server.Close()
	decisions, err := arcom.Fetch(t.Context(), server.Client(), server.URL+"/", func(reference string) bool { return slices.Contains(known, reference) })
	return decisions, site, err
}

func TestListingAndFeed(t *testing.T) {
	var items strings.Builder
	for _, item := range [][2]string{
		{"https://regulator.test/nos-ressources/espace-juridique/decisions/garde", "Déjà dans la liste : mise en garde"},
		{folder + "procedure", "Procédure de sanction"},
		{folder + "connue", "Déjà connue : mise en demeure"},
		{folder + "frequence", "Attribution d'une fréquence"},
		{"https://regulator.test/en/decisions/fine", "A sanction"},
	} {
		fmt.Fprintf(&items, "<item><link>%s</link><title>%s</title><pubDate>Mon, 04 May 2026 00:00:00 GMT</pubDate></item>", item[0], item[1])
	}
	got, site, err := fetch(t, syntheticListing(
		syntheticRow(folder+"garde", `Émission "Midi" : Canal Un mise en garde`, "Mise en garde", "Intervention")+syntheticRow("/presse/a", "Communiqué", "Presse"),
		syntheticRow(folder+"soir-canal-deux", "Émission du soir…", "Sanctions pécuniaires"),
	), fakepress.Content("application/rss+xml", "<rss><channel>"+items.String()+"</channel></rss>"), "connue")
	if err != nil {
		t.Fatal(err)
	}
	date := press.Time{Time: time.Date(2026, 5, 4, 0, 0, 0, 0, time.UTC)}
	want := []registers.SourceDecision{
		{Reference: "garde", Date: date, Outcome: "Mise en garde, Intervention", Title: `Émission "Midi" : Canal Un mise en garde`, URL: folder + "garde"},
		{Reference: "soir-canal-deux", Date: date, Outcome: "Sanctions pécuniaires", Title: "Émission du soir…", URL: folder + "soir-canal-deux", Excerpt: "soir canal deux"},
		{Reference: "procedure", Date: date, Title: "Procédure de sanction", URL: folder + "procedure"},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if first := site.Paths()[0]; !strings.Contains(first, "page=0") || !strings.Contains(first, "target_id%5B262%5D=262") {
		t.Errorf("asked first for %s", first)
	}
}

func TestPagingStopsAfterThreePagesWithNothingNew(t *testing.T) {
	for want, known := range map[int][]string{8: nil, 3: {"d0", "d1", "d2"}, 6: {"d0", "d1", "d3", "d4", "d5"}} {
		got, site, err := fetch(t, syntheticListing(numberedPages(8)...), http.NotFoundHandler(), known...)
		if err != nil || len(got) != want || site.Count(listingPath) != want || !strings.HasPrefix(got[0].URL, "http://127.0.0.1") {
			t.Errorf("knowing %v: got %+v, %v in %d requests, want %d", known, got, err, site.Count(listingPath), want)
		}
	}
}

func TestFailures(t *testing.T) {
	row, noFeed := numberedPages(1)[0], http.NotFoundHandler()
	for _, code := range []int{401, 429, 500, 503} {
		for _, answers := range [][2]http.Handler{{fakepress.Status(code), noFeed}, {syntheticListing(row), fakepress.Status(code)}} {
			_, _, err := fetch(t, answers[0], answers[1])
			if status, ok := errors.AsType[*registers.StatusError](err); !ok || status.Code != code {
				t.Errorf("HTTP %d: got %v", code, err)
			}
		}
	}
	for name, answers := range map[string][2]http.Handler{
		"zero rows":          {syntheticListing("<p>Aucun résultat"), noFeed},
		"an empty last page": {syntheticListing(row, ""), noFeed},
		"a new layout":       {syntheticListing(strings.ReplaceAll(row, "card-title", "titre")), noFeed},
		"no dates":           {syntheticListing(strings.ReplaceAll(row, "card-infos", "infos")), noFeed},
		"paging ignored":     {syntheticListing(row, row), noFeed},
		"endless":            {fakepress.HTML(row + `<a href="?page=5000">Fin</a>`), noFeed},
		"a page for a feed":  {syntheticListing(row), fakepress.HTML("<html><p>Bonjour")},
	} {
		if got, _, err := fetch(t, answers[0], answers[1]); !errors.Is(err, registers.ErrFormat) || got != nil {
			t.Errorf("%s: got %v, %v, want ErrFormat", name, got, err)
		}
	}
	if _, _, err := fetch(t, fakepress.WithHeader(syntheticListing(row), "Content-Length", "99999"), noFeed); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("cut off: got %v", err)
	}
}

func TestRealTitlesAndAddressesInSyntheticPages(t *testing.T) {
	root := realfiles.Root(t)
	content, err := os.ReadFile(filepath.Join(root, "official", "arcom", "derived-decisions-2026-06-29.json"))
	if err != nil {
		t.Fatal(err)
	}
	var file struct {
		Decisions []struct{ Title, URL, Type string }
	}
	if err := json.Unmarshal(content, &file); err != nil {
		t.Fatal(err)
	}
	pages := make([]string, len(file.Decisions)/12+1)
	for i, decision := range file.Decisions {
		pages[i/12] += syntheticRow(decision.URL, decision.Title, decision.Type)
	}
	if got, _, err := fetch(t, syntheticListing(pages...), http.NotFoundHandler()); err != nil || len(got) != 76 {
		t.Errorf("got %d decisions, %v, want one for each of the 76 addresses", len(got), err)
	}
}
