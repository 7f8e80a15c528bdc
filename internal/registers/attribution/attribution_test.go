package attribution_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/registers/attribution"
	"github.com/kiosque/kiosque/internal/testkit/realfiles"
)

var outlets = []attribution.Outlet{
	{ID: 1, Names: []string{"BFMTV", "BFM"}},
	{ID: 2, Names: []string{"Le Figaro", "le figaro"}, Company: "SOCIETE DU FIGARO"},
	{ID: 3, Names: []string{"France Info"}},
	{ID: 4, Names: []string{"Franceinfo"}},
	{ID: 5, Names: []string{"CNews"}, Company: "SOCIETE D'EXPLOITATION D'UN SERVICE D'INFORMATION (SESI) SNC"},
	{ID: 6, Names: []string{"Canal+"}},
	{ID: 7, Names: []string{"RMC"}},
	{ID: 8, Names: []string{"RMC Story", "L'Écho"}},
	{ID: 9, Names: []string{"L’Est républicain", "L'Echo"}},
	{ID: 10, Names: []string{"", "…"}},
}

func describe(matches []attribution.Match) string {
	var all []string
	for _, match := range matches {
		all = append(all, fmt.Sprint(match.OutletID, " ", match.State))
	}
	return strings.Join(all, ", ")
}

func TestOnlyAWholeAndSoleSubjectIsExact(t *testing.T) {
	index := attribution.New(outlets)
	for subject, want := range map[string]string{
		"BFMTV":               "1 exact",
		"Le Figaro ":          "2 exact",
		"l'EST Republicain":   "9 exact",
		"RMC\u00a0Story":      "8 exact",
		"Canal +":             "6 exact",
		"BFM TV":              "1 candidate",
		"Figaro":              "2 candidate",
		"Lefigaro.fr":         "2 candidate",
		"Le Figaro Magazine":  "2 candidate",
		"Société du Figaro":   "2 candidate",
		"L'Écho":              "8 candidate, 9 candidate",
		"Franceinfo":          "3 candidate, 4 candidate",
		"CNews et BFMTV":      "1 candidate, 5 candidate",
		"BFM Alsace":          "",
		"BFMTV Île-de-France": "",
		"Canal":               "",
		"?":                   "",
	} {
		if got := describe(index.Match(registers.SourceDecision{Subject: subject, Title: "Une critique de RMC"})); got != want {
			t.Errorf("%q: got %q, want %q", subject, got, want)
		}
	}
}

func TestATitleOrAMentionOnlyMakesCandidates(t *testing.T) {
	index := attribution.New(outlets)
	for _, test := range []struct {
		decision registers.SourceDecision
		want     string
	}{
		{registers.SourceDecision{Title: "CNews"}, "5 candidate"},
		{registers.SourceDecision{Title: "Intervention auprès de CNEWS et BFM TV : CNews mise en garde"}, "1 candidate, 5 candidate"},
		{registers.SourceDecision{Title: "Décision mettant en demeure la société d’exploitation d’un service d’information"}, "5 candidate"},
		{registers.SourceDecision{Title: "RMC Story mise en garde"}, "8 candidate"},
		{registers.SourceDecision{Title: "Émission du 3 mai…", Excerpt: "emission du 3 mai rmc mise en garde"}, "7 candidate"},
		{registers.SourceDecision{Title: "ARMC et les figaros du canal"}, ""},
		{registers.SourceDecision{Mentions: []string{"SOCIETE DU FIGARO"}, Excerpt: "paru dans L'Écho"}, "2 candidate"},
		{registers.SourceDecision{}, ""},
	} {
		if got := describe(index.Match(test.decision)); got != test.want {
			t.Errorf("%+v: got %q, want %q", test.decision, got, test.want)
		}
	}
}

func TestBearers(t *testing.T) {
	index := attribution.New(outlets)
	for name, want := range map[string]string{
		"LE FIGARO": "2 exact", "BFM TV": "1 candidate", "L'Écho": "8 candidate, 9 candidate", "Figaro": "", "SOCIETE DU FIGARO": "", "": "",
	} {
		if got := describe(index.Bearers(name)); got != want {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
}

func TestRealSubjectsArePublishedOnlyUnderTheirOwnName(t *testing.T) {
	root := realfiles.Root(t)
	content, err := os.ReadFile(filepath.Join(root, "official", "cdjm", "derived-avis-2026-06-29.json"))
	if err != nil {
		t.Fatal(err)
	}
	var file struct{ Avis []struct{ Medium string } }
	if err := json.Unmarshal(content, &file); err != nil {
		t.Fatal(err)
	}
	var brands []attribution.Outlet
	for i, name := range []string{"BFMTV", "Le Figaro", "France 3", "France Bleu", "RMC", "Actu.fr"} {
		brands = append(brands, attribution.Outlet{ID: int64(i), Names: []string{name}})
	}
	index, published := attribution.New(brands), map[int64]bool{}
	for _, opinion := range file.Avis {
		for _, match := range index.Match(registers.SourceDecision{Subject: opinion.Medium}) {
			exact := match.State == press.AttributionExact
			if exact != (opinion.Medium == match.Name) || opinion.Medium == "BFM Alsace" {
				t.Errorf("%q: got %+v", opinion.Medium, match)
			}
			published[match.OutletID] = published[match.OutletID] || exact
		}
	}
	for _, brand := range brands {
		if !published[brand.ID] {
			t.Errorf("%s has no opinion", brand.Names[0])
		}
	}
}

func TestShortFormsAndPagesMakeCandidates(t *testing.T) {
	index := attribution.New([]attribution.Outlet{
		{ID: 1, Names: []string{"Le Journal du dimanche"}}, {ID: 2, Names: []string{"Dernières Nouvelles d’Alsace"}}, {ID: 3, Names: []string{"RFI"}},
		{ID: 4, Names: []string{"La Dépêche du Midi"}}, {ID: 5, Names: []string{"L’Opinion"}},
	})
	for _, test := range []struct {
		decision registers.SourceDecision
		want     string
	}{
		{registers.SourceDecision{Subject: "JDD"}, "1 candidate"},
		{registers.SourceDecision{Subject: "Le J.D.D. et DNA"}, "1 candidate, 2 candidate"},
		{registers.SourceDecision{Subject: "Dna"}, ""},
		{registers.SourceDecision{Subject: "Radio France internationale"}, "3 candidate"},
		{registers.SourceDecision{Subject: "La Dépêche"}, "4 candidate"},
		{registers.SourceDecision{Subject: "RFI", Doubtful: true}, "3 candidate"},
		{registers.SourceDecision{Body: "Sur RFI, devant l’opinion publique"}, "3 candidate"},
		{registers.SourceDecision{Body: "Un journaliste de L’Opinion"}, "5 candidate"},
	} {
		if got := describe(index.Match(test.decision)); got != test.want {
			t.Errorf("%+v: got %q, want %q", test.decision, got, test.want)
		}
	}
}
