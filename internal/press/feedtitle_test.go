package press_test

import (
	"testing"

	"github.com/kiosque/kiosque/internal/press"
)

func TestAFeedsTitleGivesItsOutletsName(t *testing.T) {
	for title, want := range map[string]string{
		"Sport | Le Phare":          "Le Phare",
		"Le Matin - À la une":       "Le Matin",
		"Derniers articles : Vigie": "Vigie",
		"Terre - Mer":               "Terre - Mer",
		"Nice-Matin":                "Nice-Matin",
	} {
		if got := press.NameInTitle(title, "https://www.lephare.test/"); got != want {
			t.Errorf("%q gives %q, want %q", title, got, want)
		}
	}
}
