package press

import "testing"

func TestHoldersAreReadAsEditorsTypeThem(t *testing.T) {
	for line, want := range map[string]string{
		"Groupe A : 51 %, Groupe B : 49 %":             "Groupe A (51 %); Groupe B (49 %)",
		"A (33,333\u00a0%) ; B 33.333% et C : 33,3 %.": "A (33.333 %); B (33.333 %); C (33.3 %)",
		"Dupont, Durand et fils (10 %), les salariés":  "Dupont, Durand et fils (10 %); les salariés",
		"100% Radio (20 %)":                            "100% Radio (20 %)",
		"51 % Groupe A, 49 % Groupe B":                 "",
		"Groupe A : 51 % Groupe B : 49 %":              "",
		"Groupe A : 5,1,2 %":                           "",
	} {
		holders, err := ParseHolders(line)
		if got := (Value{Holders: holders}).String(); got != want || (err != nil) != (want == "") {
			t.Errorf("%q gives %q and the error %v, want %q", line, got, err, want)
		}
	}
}
