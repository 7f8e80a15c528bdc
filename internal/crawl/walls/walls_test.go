package walls_test

import (
	"testing"

	"github.com/kiosque/kiosque/internal/crawl/walls"
)

func TestRedirected(t *testing.T) {
	t.Parallel()
	const site = "https://www.gazette.test"
	for landed, want := range map[string]bool{
		site + "/abonnement":                           true,
		site + "/offres/?xtor=1":                       true,
		site + "/captcha.php":                          true,
		site + "/compte/se-connecter":                  true,
		site + "/porte?retour=%2Fvie%2Fpont-481234":    true,
		"https://consent.gazette.test/vie/pont-481234": true,
		site + "/vie/pont-481234?utm_source=rss":       false,
		site + "/abo/pont-481234":                      false,
		site + "/offres/viaduc-481234.html":            false,
		site + "/economie/l-abonnement-augmente":       false,
	} {
		if got := walls.Any.Redirected(site+"/vie/pont-481234", landed); got != want {
			t.Errorf("%s: got %t", landed, got)
		}
	}
	if walls.Entry.Redirected(site+"/tarifs", site+"/abonnement") {
		t.Error("a page of offers is taken for an entry wall")
	}
}

func TestAnnounced(t *testing.T) {
	t.Parallel()
	for head, want := range map[[2]string]bool{
		{"Avant de continuer", ""}:                                    true,
		{"La Gazette - Connexion", ""}:                                true,
		{"Just a moment...", ""}:                                      true,
		{"Nos offres d’abonnement | La Gazette", ""}:                  true,
		{"", "Confirmez que vous n’êtes pas un robot."}:               true,
		{"Connexion ferroviaire : Valmore attendra", ""}:              false,
		{"Consentement : ce que change la loi", "Le texte est voté."}: false,
		{"Le captcha va-t-il disparaître ?", ""}:                      false,
	} {
		if got := walls.Any.Announced(head[0], head[1]); got != want {
			t.Errorf("%q: got %t", head, got)
		}
	}
}
