package web

import (
	"strings"
	"testing"

	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/registers/catalogue"
	"github.com/kiosque/kiosque/internal/testkit/rig"
	"github.com/kiosque/kiosque/internal/web/page/pagetest"
)

func TestMessages(t *testing.T) { pagetest.CheckMessages(t, pageConfig(Config{})) }

func TestX5SourcesShowLicenceStateAndLastReading(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	pages := pagesOf(r)
	wantText(t, pagetest.Get(t, pages, "/sources?lang=en").ByID("feeds"), "rights reserved", "Not read yet", "Never")

	site := r.Site()
	site.Handle("/rss.xml", fakepress.Feed("Le Phare"))
	r.Add("phare", site.URL("/"), site.URL("/rss.xml"))
	r.Run()
	french := pagetest.Get(t, pages, "/sources")
	wantText(t, french.ByID("feeds"), "Flux des médias", "Droits réservés aux éditeurs", "Lue")
	if len(french.ByID("feeds").All("time")) != 1 {
		t.Errorf("no time of reading in: %s", french.ByID("feeds").Text())
	}
	for _, source := range catalogue.All() {
		row := french.ByID(string(source.Name))
		if row.Node == nil {
			t.Errorf("%s is not listed", source.Name)
		}
		if !strings.HasPrefix(source.Licence, "Licence Ouverte") && !strings.HasPrefix(source.Licence, "ODC") {
			wantNoText(t, row, source.Licence) // not a proper name, so it must be translated
		}
	}
}
