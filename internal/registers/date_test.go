package registers_test

import (
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/registers"
)

func TestFindDay(t *testing.T) {
	const none = "0001-01-01"
	for input, want := range map[string]string{
		"04 mai 2026":                  "2026-05-04",
		"Publié le 1er\u00a0Août 2025": "2025-08-01",
		"Cour de cassation, Chambre civile 3, 28 mai 2020, 19-15.001": "2020-05-28",
		"Conseil d'État, 5 chambres 1234, 21/03/2024, 470000":         "2024-03-21",
		"31 février 2024": none,
		"21/13/2024":      none,
		"":                none,
	} {
		if got := registers.FindDay(input).Format(time.DateOnly); got != want {
			t.Errorf("%q: got %s, want %s", input, got, want)
		}
	}
}
