package notice

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/kiosque/kiosque/internal/testkit/seeded"
)

func TestThePublishersFiguresAreReadInAnyLayoutAndNeverTheHosts(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		thousands := rapid.IntRange(1, 999).Draw(t, "thousands")
		capital := fmt.Sprint(thousands, rapid.SampledFrom([]string{"", " ", ".", "&nbsp;", "\u202f"}).Draw(t, "group mark"), "000",
			rapid.SampledFrom([]string{" €", "€", " euros", ",00 EUR"}).Draw(t, "currency"))
		lines := rapid.Permutation([]string{
			"Capital social : " + capital, "RCS Brest 123 456 782", "Directrice de la publication : Anne Quéré",
		}).Draw(t, "lines")
		layout := rapid.SampledFrom([][3]string{{"<p>", "</p><p>", "</p>"}, {"<p>", "<br>", "</p>"}, {"<ul><li>", "<li>", "</ul>"}}).Draw(t, "layout")
		sections := rapid.Permutation([]string{
			"<h2>Éditeur</h2>" + layout[0] + strings.Join(append([]string{"Rivage Presse SAS"}, lines...), layout[1]) + layout[2],
			"<h2>Hébergeur</h2><p>Nuagerie, SARL au capital de 500 €, RCS Lille 000 000 018</p>",
		}).Draw(t, "sections")

		markup := heading + strings.Join(sections, "")
		want := "Rivage Presse|SAS|" + strconv.Itoa(thousands*1000) + "|123456782|Anne Quéré|Nuagerie"
		if got := summary(readHTML(t, markup, phare)); got != want {
			t.Errorf("got %s, want %s, from %s", got, want, markup)
		}
	})
}
