package arcom_test

import (
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/registers/arcom"
	"github.com/kiosque/kiosque/internal/testkit/realfiles"
)

// syntheticPage surrounds a text with menus and teasers, which name Canal Autre and another fine.
func syntheticPage(paragraphs string) http.Handler {
	const other = "Canal Autre : une sanction de 7 000 euros"
	return fakepress.HTML(`<title>` + other + `</title><header><nav>` + other + `</nav></header><main><p>` + other + `</p>
		<article><h1>Émission du soir</h1><p>Publié le 4 mai 2026</p><p>` + paragraphs + `</p></article>
		<div class="card"><p>3 mai 2026</p><a href="` + listingPath + `/autre">Une autre</a><p>` + other + `</p></div>
		<aside>` + other + `</aside><h2>À lire aussi</h2><p>` + other + `</p></main><footer>` + other + `</footer>`)
}

func readPage(t *testing.T, outcome string, page http.Handler) (registers.DecisionPage, error) {
	t.Helper()
	site := fakepress.NewSite()
	site.Handle(listingPath+"/soir", page)
	site.Handle("/", fakepress.HTML("<h1>Accueil</h1><p>Nos dernières sanctions et mises en demeure, et toute notre actualité."))
	return arcom.Page(t.Context(), serve(t, site), registers.SourceDecision{Reference: "soir", Title: "Émission du…", Outcome: outcome, URL: folder + "soir"})
}

func TestAFineIsReadOnlyIfTheTextGivesOneAmount(t *testing.T) {
	for sentence, want := range map[string]int64{
		"Elle fixe le montant de cette sanction à 20&nbsp;000&nbsp;euros.":                                   20_000,
		"Elle prononce une sanction pécuniaire d’un montant de <b>60\u202f000</b> €.":                        60_000,
		"Elle inflige une amende de 80.000 euros.":                                                           80_000,
		"Elle prononce une sanction de 3,5 millions d’euros.":                                                3_500_000,
		"Elle prononce une sanction pécuniaire d’un euro.":                                                   1,
		"Elle fixe la sanction à cinquante mille euros (50 000 €).":                                          50_000,
		"Elle avait prononcé une sanction de 200 000 euros. Elle fixe cette sanction à 10 000 euros.":        10_000,
		"Pour « Un cadeau de 500 euros », la sanction est de 9 000 euros.":                                   9_000,
		"Un lot de 500 euros était promis. La sanction est de 9 000 euros.</p><p>Sanction de 9 000 euros.":   9_000,
		"Elle prononce une sanction de 80 000 euros et une sanction de 20 000 euros.":                        0,
		"Elle prononce deux sanctions de 50 000 euros.":                                                      0,
		"Le rapporteur proposait une sanction de 50 000 euros. Il n’y a pas lieu de prononcer une sanction.": 0,
	} {
		page, err := readPage(t, "Sanctions pécuniaires", syntheticPage(sentence))
		if err != nil || (page.FineEUR == nil) != (want == 0) || (want != 0 && *page.FineEUR != want) || strings.Contains(page.Body, "Autre") {
			t.Errorf("%s: got %+v, %v, want %d", sentence, page, err, want)
		}
	}
	if page, err := readPage(t, "Mise en demeure", syntheticPage("Elle rappelle la sanction de 5 000 euros.")); err != nil || page.FineEUR != nil {
		t.Errorf("a formal notice: got %+v, %v", page, err)
	}
}

func TestAPageThatDoesNotShowTheDecisionIsNotRead(t *testing.T) {
	for name, page := range map[string]http.Handler{
		"maintenance": fakepress.HTML("<main><h1>Maintenance</h1><p>Le site de l’Arcom est indisponible pour le moment. Revenez plus tard."),
		"a shell":     fakepress.HTML("<main><h1>Émission du soir</h1><div id=app></div>"),
		"home":        fakepress.Redirect(http.StatusFound, "/"),
	} {
		if got, err := readPage(t, "Intervention", page); !errors.Is(err, registers.ErrFormat) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestARealTextInASyntheticPage(t *testing.T) {
	content, err := os.ReadFile(filepath.Join(realfiles.Root(t), "official", "arcom", "decision-page-text.txt"))
	if err != nil {
		t.Fatal(err)
	}
	page, err := readPage(t, "Sanctions pécuniaires", syntheticPage(strings.ReplaceAll(string(content), "\n\n", "</p><p>")))
	if err != nil || page.FineEUR == nil || *page.FineEUR != 100_000 || !strings.Contains(page.Body, "CNews") {
		t.Errorf("got %+v, %v", page, err)
	}
}
