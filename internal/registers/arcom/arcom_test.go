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

func serve(t *testing.T, site http.Handler) registers.Access {
	server := httptest.NewServer(site)
	t.Cleanup(server.Close)
	return registers.Access{Client: server.Client(), URL: server.URL + "/"}
}

func list(t *testing.T, listing http.Handler, known ...string) ([]registers.SourceDecision, *fakepress.Site, error) {
	t.Helper()
	site := fakepress.NewSite()
	site.Handle(listingPath, listing)
	var all []registers.SourceDecision
	var failures []error
	for decisions, err := range arcom.Listing(t.Context(), serve(t, site), func(reference string) bool { return slices.Contains(known, reference) }) {
		all, failures = append(all, decisions...), append(failures, err)
	}
	return all, site, errors.Join(failures...)
}

func TestListingAndFeed(t *testing.T) {
	var items strings.Builder
	for _, item := range [][2]string{
		{folder + "procedure", "Procédure de sanction"},
		{folder + "frequence", "Attribution d'une fréquence"},
		{"https://regulator.test/en/decisions/fine", "A sanction"},
	} {
		fmt.Fprintf(&items, "<item><link>%s</link><title>%s</title><pubDate>Mon, 04 May 2026 00:00:00 GMT</pubDate></item>", item[0], item[1])
	}
	got, site, err := list(t, syntheticListing(
		syntheticRow(folder+"garde", `Émission "Midi" : Canal Un mise en garde`, "Mise en garde", "Intervention")+syntheticRow("/presse/a", "Communiqué", "Presse"),
		syntheticRow(folder+"soir-canal-deux", "Émission du soir…", "Sanctions pécuniaires"),
	))
	site.Handle(feedPath, fakepress.Content("application/rss+xml", "<rss><channel>"+items.String()+"</channel></rss>"))
	announced, feedErr := arcom.Feed(t.Context(), serve(t, site))
	if err := errors.Join(err, feedErr); err != nil {
		t.Fatal(err)
	}
	got = append(got, announced...)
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
		got, site, err := list(t, syntheticListing(numberedPages(8)...), known...)
		if err != nil || len(got) != want || site.Count(listingPath) != want || !strings.HasPrefix(got[0].URL, "http://127.0.0.1") {
			t.Errorf("knowing %v: got %+v, %v in %d requests, want %d", known, got, err, site.Count(listingPath), want)
		}
	}
}

func TestFailures(t *testing.T) {
	row := numberedPages(1)[0]
	for _, code := range []int{401, 429, 500, 503} {
		_, _, err := list(t, fakepress.Status(code))
		if status, ok := errors.AsType[*registers.StatusError](err); !ok || status.Code != code {
			t.Errorf("HTTP %d: got %v", code, err)
		}
	}
	for name, test := range map[string]struct {
		listing http.Handler
		kept    int
	}{
		"zero rows":          {syntheticListing("<p>Aucun résultat"), 0},
		"an empty last page": {syntheticListing(row, ""), 1},
		"a new layout":       {syntheticListing(strings.ReplaceAll(row, "card-title", "titre")), 0},
		"no dates":           {syntheticListing(strings.ReplaceAll(row, "card-infos", "infos")), 0},
		"paging ignored":     {syntheticListing(row, row), 1},
		"endless":            {fakepress.HTML(row + `<a href="?page=5000">Fin</a>`), 0},
	} {
		if got, _, err := list(t, test.listing); !errors.Is(err, registers.ErrFormat) || len(got) != test.kept {
			t.Errorf("%s: got %v, %v, want ErrFormat and %d decisions", name, got, err, test.kept)
		}
	}
	if _, _, err := list(t, fakepress.WithHeader(syntheticListing(row), "Content-Length", "99999")); !errors.Is(err, io.ErrUnexpectedEOF) {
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
	if got, _, err := list(t, syntheticListing(pages...)); err != nil || len(got) != 76 {
		t.Errorf("got %d decisions, %v, want one for each of the 76 addresses", len(got), err)
	}
}
