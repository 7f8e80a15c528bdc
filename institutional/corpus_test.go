package institutional_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/kiosque/kiosque/institutional"
	"github.com/kiosque/kiosque/internal/testkit/realfiles"
)

// corpus returns the model-labelled cases of a folder, and a function that parses its files.
func corpus[Case any](t *testing.T, folder string) ([]Case, func(file, address string) *institutional.Page) {
	t.Helper()
	root := realfiles.Root(t)
	read := func(file string) []byte {
		body, err := os.ReadFile(filepath.Join(root, folder, file))
		if err != nil {
			t.Fatal(err)
		}
		return body
	}
	var cases []Case
	for line := range bytes.Lines(read("expected.jsonl")) {
		var c Case
		if err := json.Unmarshal(line, &c); err != nil {
			t.Fatal(err)
		}
		cases = append(cases, c)
	}
	return cases, func(file, address string) *institutional.Page {
		return parse(t, institutional.Document{URL: address, ContentType: "text/html", Body: read(file)})
	}
}

type tally struct{ right, wanted, given float64 }

func (s *tally) add(t *testing.T, file, want, got string) {
	t.Helper()
	if want != "" {
		s.wanted++
	}
	if got != "" {
		s.given++
	}
	if want != got {
		t.Logf("%s: got %q, want %q", file, got, want)
	} else if want != "" {
		s.right++
	}
}

func (s *tally) require(t *testing.T, precision, recall float64) {
	t.Helper()
	t.Logf("%v right of %v given and %v wanted", s.right, s.given, s.wanted)
	if s.right == 0 || s.right/s.given < precision || s.right/s.wanted < recall {
		t.Errorf("want a precision of %v and a recall of %v", precision, recall)
	}
}

func TestCorpusFooters(t *testing.T) {
	cases, page := corpus[struct {
		File    string
		Site    string `json:"site_url"`
		Legal   string `json:"legal_url"`
		Charter string `json:"charter_url"`
		About   string `json:"about_url"`
	}](t, "footers")
	var score tally
	for _, c := range cases {
		got := page(c.File, c.Site).Links()
		score.add(t, c.File, c.Legal, got.Legal)
		score.add(t, c.File, c.Charter, got.Charter)
		score.add(t, c.File, c.About, got.About)
	}
	score.require(t, 0.97, 0.90)
}

func TestCorpusAboutPages(t *testing.T) {
	cases, page := corpus[struct {
		File, Outlet string
		Funding      map[string]*bool
		Distinctions []string
		Charters     []string `json:"charters_cited"`
	}](t, "about")
	denials := map[string]string{"subscription": "free_access", "advertising": "ad_free", "donations": "no_donations", "public_funding": "no_public_funding"}
	var score tally
	for _, c := range cases {
		facts := page(c.File, "https://journal.test/a-propos").Facts(c.Outlet)
		for stated, denied := range denials {
			var want, got string
			if said := c.Funding[stated]; said != nil {
				want = map[bool]string{true: stated, false: denied}[*said]
			}
			for _, value := range []string{stated, denied} {
				if slices.Contains(values(facts, institutional.Funding), value) {
					got = value
				}
			}
			score.add(t, c.File, want, got)
		}
		charters, prizes := values(facts, institutional.Charters), values(facts, institutional.Distinctions)
		if len(charters) != len(c.Charters) || len(prizes) != len(c.Distinctions) {
			t.Errorf("%s: got %q and %q, want %q and %q", c.File, charters, prizes, c.Charters, c.Distinctions)
		}
	}
	score.require(t, 1, 0.75)
}
