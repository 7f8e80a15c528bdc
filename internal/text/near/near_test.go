package near_test

import (
	"strings"
	"testing"

	"github.com/kiosque/kiosque/internal/text/near"
)

func TestResembling(t *testing.T) {
	titles := near.NewTitles([]string{
		"Radio Levant International", "Le Phare", "La Vigie - L’Écho des Dunes", "Canal Valmore 2", "Le Fanal (Genève)", "RLM",
	})
	for name, want := range map[string]string{
		"Radio Levant internationale": "Radio Levant International",
		"RLI":                         "Radio Levant International",
		"www.lephare.fr":              "Le Phare",
		"phare.info":                  "Le Phare",
		"L'Echo des dunes":            "La Vigie - L’Écho des Dunes",
		"Le Fanal":                    "Le Fanal (Genève)",
		"Canal Valmore 3":             "",
		"Le Phare Ouest":              "",
		"Le Phart":                    "",
		"RLN":                         "",
		"":                            "",
	} {
		if got := strings.Join(titles.Resembling([]string{name}), "|"); got != want {
			t.Errorf("%q resembles %q, want %q", name, got, want)
		}
	}
}
