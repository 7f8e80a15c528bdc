package press_test

import (
	"testing"

	"github.com/kiosque/kiosque/internal/press"
)

func TestAbroad(t *testing.T) {
	for address, want := range map[string]bool{
		"https://www.leprogres.sn/": true, "https://LEPOINT.CD./": true, "https://news.co.uk:8443/fr": true,
		"https://www.leprogres.fr/": false, "https://clicanoo.re/": false, "https://arte.tv/": false, "https://example.com/": false,
		"http://127.0.0.12/": false, "": false,
	} {
		if got := press.Abroad(address); got != want {
			t.Errorf("%q: got %t, want %t", address, got, want)
		}
	}
}

func TestSameSite(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"http://old.fr/", "https://www.old.fr/accueil"}:           true,
		{"https://www.old.fr/", "https://www.new.fr/"}:             false,
		{"http://un.substack.com", "https://un.substack.com/"}:     true,
		{"https://un.substack.com/", "https://deux.substack.com/"}: false,
	} {
		if got := press.SameSite(pair[0], pair[1]); got != want {
			t.Errorf("%q: got %t, want %t", pair, got, want)
		}
	}
}
