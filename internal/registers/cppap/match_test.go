package cppap_test

import (
	"testing"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers/cppap"
)

func TestMatch(t *testing.T) {
	entries := []press.Registration{
		{Address: "a.example", SIREN: "former"},
		{Address: "a.example", SIREN: "host", Registered: true},
		{Address: "a.example/sport", SIREN: "path", Registered: true},
		{Address: "sub.b.example", SIREN: "subdomain", Registered: true},
		{Address: "c.example/fr", SIREN: "french", Registered: true},
		{Address: "d.example", SIREN: "one", Registered: true},
		{Address: "d.example", SIREN: "other", Registered: true},
		{Address: "e.example", Publisher: "Erg", Registered: true},
		{Address: "e.example", Publisher: "ERG", SIREN: "erg", Registered: true},
		{Address: "f.example", Publisher: "Dune", Registered: true},
		{Address: "f.example", Publisher: "Erg", SIREN: "erg", Registered: true},
	}
	for site, want := range map[string]press.Text{
		"https://WWW.a.example/?utm_source=rss": "host",
		"http://a.example/index.php":            "host",
		"https://a.example/sport/rugby":         "path",
		"https://a.example/sportif":             "",
		"https://a.example/?blog=4":             "",
		"https://blog.a.example":                "",
		"https://b.example":                     "",
		"https://sub.b.example":                 "subdomain",
		"https://c.example":                     "french",
		"https://d.example":                     "",
		"https://e.example":                     "erg",
		"https://f.example":                     "",
		"":                                      "",
	} {
		if got, ok := cppap.Match(entries, site); got.SIREN != want || ok != (want != "") {
			t.Errorf("%q: got %q, %t, want %q", site, got.SIREN, ok, want)
		}
	}
}

func TestLapsedEntryGivesNoStatus(t *testing.T) {
	got, ok := cppap.Match([]press.Registration{{Address: "a.example", SIREN: "123456782", Number: "0120 Y 90001", Qualification: "IPG"}}, "https://a.example")
	if want := (press.Registration{Address: "a.example", SIREN: "123456782"}); !ok || got != want {
		t.Errorf("got %+v, %t", got, ok)
	}
}
