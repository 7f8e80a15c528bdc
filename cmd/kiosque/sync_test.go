package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/kiosque/kiosque/internal/api"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
)

func TestTheRealSamplesFillCardsAndASecondSyncChangesNothing(t *testing.T) {
	t.Parallel()
	corpus := os.Getenv("KIOSQUE_CORPUS")
	if corpus == "" {
		t.Skip("KIOSQUE_CORPUS is not set")
	}
	s := newShell(t)
	host := s.proxy.Site("samples.test")
	files, err := filepath.Glob(filepath.Join(corpus, "official/*/*.*"))
	for _, file := range files {
		content, readErr := os.ReadFile(file)
		if err != nil || readErr != nil {
			t.Fatal(err, readErr)
		}
		host.Handle("/"+filepath.Base(file), fakepress.Content("application/octet-stream", string(content)))
	}
	s = s.with("KIOSQUE_CPPAP_URL="+host.URL("/publications-extract-2026-08.csv"), "KIOSQUE_OWNERSHIP_URL="+host.URL("/"),
		"KIOSQUE_CDJM_URL="+host.URL("/cdjm-data-2022-12-reduced.json"))

	s.run("add", "https://www.bfmtv.com/", "--feed", "https://www.bfmtv.com/rss", "--name", "BFMTV", "--alias", "BFM TV", "--alias", "BFM")
	wantText(t, s.run("sync", "cppap", "ownership", "cdjm", "legifrance"), "ok", "not_configured")
	s.run("add", "https://www.lefigaro.fr/", "--feed", "https://www.lefigaro.fr/rss", "--name", "Le Figaro")

	figaro := runJSON[press.Card](s, "show", "le-figaro")
	if figaro.Facts[press.FactSIREN].Value.Text != "542077755" ||
		!slices.ContainsFunc(figaro.FinalOwners, func(o press.FinalOwner) bool { return strings.Contains(o.Name, "Dassault") }) {
		t.Errorf("Le Figaro has the SIREN %v and the owners %+v", figaro.Facts[press.FactSIREN].Value, figaro.FinalOwners)
	}
	if bfm := runJSON[press.Card](s, "show", "bfmtv"); len(bfm.Decisions) == 0 {
		t.Error("BFMTV has no opinion")
	}
	wantText(t, s.run("show", "le-figaro"), "Ownership", "Dassault")

	undated := func() string {
		return regexp.MustCompile(`"checked_at": "[^"]+"`).ReplaceAllString(s.run("list", "--json"), "")
	}
	before := undated()
	if s.run("sync", "cppap", "ownership", "cdjm"); undated() != before {
		t.Errorf("a second sync changed the cards from:\n%s", before)
	}
	owned := decode[api.List[press.Card]](t, get(t, s.start("serve").url()+"/v1/media?owner=dassault"))
	if len(owned.Items) != 1 || owned.Items[0].Slug != "le-figaro" {
		t.Errorf("Dassault's outlets = %+v", owned.Items)
	}
}
