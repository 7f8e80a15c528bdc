package desk

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/kiosque/kiosque/internal/web/page"
)

func TestTheHistoryIsWordedInFrench(t *testing.T) {
	request := httptest.NewRequestWithContext(t.Context(), http.MethodGet, homePath+"?lang=fr", nil)
	locale := page.Must(page.New(pagesConfig(Config{}))).Locale(request)
	for _, c := range [][3]string{
		{"subject", "story 12", "événement 12"},
		{"author", "odile (command line)", "odile (ligne de commande)"},
		{"refresh", "feeds", "Les flux"},
		{"edit", `name: "Back to Paris" to "Écho"; aliases: "" to "L’Écho"`, "nom : « Back to Paris » → « Écho »; autres noms : (rien) → « L’Écho »"},
		{"edit feed", "http://a.test/rss: Back to Paris", "http://a.test/rss: Back to Paris"},
		{"move feed", "http://a.test/rss to echo", "http://a.test/rss → echo"},
		{"correct fact", "funding: ad_free; donations", "Financement : Sans publicité; Dons"},
		{"correct fact", "shareholders: A (33.333 %)", "Actionnaires : A (33,333 %)"},
		{"entry", "Numérique: 9.9 EUR P1M", "Numérique : 9,90 EUR par mois"},
		{"enter owner", "Bank of Valmore (51 %) of echo", "Bank of Valmore (51 %) → echo"},
		{"limit", "30s between requests; at most 20 requests a day; never /a", "30s entre deux requêtes; au plus 20 requêtes par jour; jamais /a"},
		{"merge subject", "stories [1] and articles [] into subject 4", "événements [1] et articles [] vers le sujet 4"},
	} {
		if got := strings.Join(strings.Fields(phraseIn(locale, c[0], c[1])), " "); got != c[2] {
			t.Errorf("%s %q gives %q, want %q", c[0], c[1], got, c[2])
		}
	}
}
