package cdjm_test

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/registers/cdjm"
	"github.com/kiosque/kiosque/internal/testkit/realfiles"
)

// The personal fields have a type that no decoder of theirs would accept.
const fixture = `{"conseillers": 1, "avis": [
	{"id": "24-001", "publie": "oui", "medium": "<i>L&#8217;Écluse</i> ", "topic": "Un\u00a0reportage", "status": "1- Saisine non fondée",
	 "date_decision": "2024-05-06", "first_name": {}, "last_name": {}, "all_names": {}, "summary": {}},
	{"id": "24-001", "publie": "oui", "medium": "Le Sablier", "topic": "Sa reprise", "status": "3- Saisine fondée", "date_decision": ""},
	{"id": "24-002", "publie": "non", "medium": "Le Sablier", "status": "3- Saisine fondée"},
	{"id": "24-003", "publie": "oui", "medium": "Le Sablier", "status": "4- Médiation trouvée"},
	{"id": "24-004", "medium": "Le Sablier", "status": "3- Saisine fondée"}]}`

func fetch(t *testing.T, handler http.Handler) ([]registers.SourceDecision, error) {
	t.Helper()
	server := httptest.NewServer(handler)
	defer server.Close()
	return cdjm.Fetch(t.Context(), server.Client(), server.URL, time.Date(2026, 6, 29, 0, 0, 0, 0, time.UTC))
}

func TestOnlyPublishedVerdictsAreKept(t *testing.T) {
	got, err := fetch(t, fakepress.JSON(fixture))
	if err != nil {
		t.Fatal(err)
	}
	const pdf = "https://cdjm.org/files/avis/24-001.pdf"
	want := []registers.SourceDecision{
		{
			Reference: "24-001", Date: press.Time{Time: time.Date(2024, 5, 6, 0, 0, 0, 0, time.UTC)},
			Outcome: "non fondée", Title: "Un reportage", URL: pdf, Subject: "L’Écluse",
		},
		{Reference: "24-001 (Le Sablier)", Outcome: "fondée", Title: "Sa reprise", URL: pdf, Subject: "Le Sablier"},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestFailures(t *testing.T) {
	for _, code := range []int{401, 429, 500, 503} {
		_, err := fetch(t, fakepress.Status(code))
		if status, ok := errors.AsType[*registers.StatusError](err); !ok || status.Code != code {
			t.Errorf("HTTP %d: got %v", code, err)
		}
	}
	for name, body := range map[string]string{
		"empty":               "",
		"no opinion":          `{"avis": []}`,
		"a web page":          "<p>Maintenance",
		"renamed outlet":      strings.ReplaceAll(fixture, `"medium"`, `"media"`),
		"renamed number":      strings.ReplaceAll(fixture, `"id"`, `"numero"`),
		"renumbered verdicts": strings.ReplaceAll(fixture, "- Saisine", "0- Saisine"),
	} {
		if _, err := fetch(t, fakepress.JSON(body)); !errors.Is(err, registers.ErrFormat) {
			t.Errorf("%s: got %v, want ErrFormat", name, err)
		}
	}
	if _, err := fetch(t, fakepress.WithHeader(fakepress.JSON(fixture), "Content-Length", "99999")); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("cut off: got %v", err)
	}
}

func TestRealFile(t *testing.T) {
	root := realfiles.Root(t)
	content, err := os.ReadFile(filepath.Join(root, "official", "cdjm", "cdjm-data-2022-12-reduced.json"))
	if err != nil {
		t.Fatal(err)
	}
	decisions, err := fetch(t, fakepress.JSON(string(content)))
	if err != nil {
		t.Fatal(err)
	}
	outcomes := map[string]int{}
	for _, decision := range decisions {
		outcomes[decision.Outcome]++
		if decision.Date.IsZero() || decision.Subject == "" || decision.Title == "" {
			t.Errorf("incomplete: %+v", decision)
		}
	}
	if got, want := fmt.Sprint(outcomes), "map[fondée:25 non fondée:30 partiellement fondée:28]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAFaultInOneRowLosesNoOpinion(t *testing.T) {
	var rows []string
	for _, row := range [][3]string{
		{"24-001", "3- Saisine fondée", "2025-01-14"},
		{"24-002", "3- Saisine fondée", "2005-12-05"},
		{"24-003", "3- Saisine fondée", "2026-01-05"},
		{"26-004", "3- Saisine fondée", "2026-12-05"},
		{"24-005", "3- Saisine non fondée", "2024-05-06"},
		{"", "3- Saisine fondée", "2024-05-06"},
	} {
		rows = append(rows, fmt.Sprintf(`{"id": %q, "publie": "oui", "medium": "Le Sablier", "status": %q, "date_decision": %q}`, row[0], row[1], row[2]))
	}
	decisions, err := fetch(t, fakepress.JSON(`{"avis": [`+strings.Join(rows, ",")+`]}`))
	var got []string
	for _, d := range decisions {
		got = append(got, fmt.Sprint(d.Date.Year(), d.Outcome, d.Doubtful))
	}
	want := []string{"2025fondéefalse", "1fondéefalse", "1fondéefalse", "1fondéefalse", "2024true", "2024fondéetrue"}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("%v (-want +got):\n%s", err, diff)
	}
}
