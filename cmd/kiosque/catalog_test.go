package main

import (
	"testing"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/testkit/expect"
	"github.com/kiosque/kiosque/internal/testkit/registertest"
)

func TestTheRealCatalogIsAddedOnce(t *testing.T) {
	t.Parallel()
	list := registertest.Sample(t, "cppap", "publications-full-2026-08.csv")
	s := newShell(t)
	host := s.proxy.Site("samples.test")
	host.Handle("/list.csv", list)
	s = s.with("KIOSQUE_CPPAP_URL=" + host.URL("/list.csv"))
	s.run("import", "../../internal/editor/listing/starter.csv")
	s.run("sync", "cppap")
	for _, slug := range []string{"le-point", "franceinfo"} {
		card := runJSON[press.Card](s, "show", slug)
		if card.Registration != nil || card.Checks[press.SourceCPPAP].State != press.SourceAwaitingReview {
			t.Errorf("%s has the entry %+v and the check %+v", slug, card.Registration, card.Checks[press.SourceCPPAP])
		}
	}

	wantText(t, s.run("catalog", "list"), "338 services", "francetvinfo.fr")
	expect.Equal(t, "all the services", len(runJSON[press.Catalog](s, "catalog", "list", "--all")), 1094)
	expect.Equal(t, "the first run", runJSON[editor.CatalogAdded](s, "catalog", "add"),
		editor.CatalogAdded{Services: 338, Added: 292, Followed: 37, NoSite: 9})
	wantText(t, s.run("catalog", "add"), "added 0 outlets", "329: followed already")
	expect.Equal(t, "a SIREN", runJSON[press.Card](s, "show", "actu").Facts[press.FactSIREN].Value.Text, "487280018")
}
