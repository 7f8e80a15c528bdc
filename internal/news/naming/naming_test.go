package naming

import (
	"slices"
	"testing"

	"github.com/kiosque/kiosque/internal/news/headline"
)

func articlesOf(titles []string, outlets int) []headline.Article {
	articles := make([]headline.Article, len(titles))
	for i, title := range titles {
		articles[i] = headline.Article{ID: int64(i + 1), Outlet: int64(i%outlets + 1), Title: title}
	}
	return articles
}

func TestASubjectIsNamedInTheOutletsWords(t *testing.T) {
	t.Parallel()
	for want, titles := range map[string][]string{
		"Crue de l’Aurette": {
			"DIRECT. Crue de l’Aurette : 600 habitants évacués", "DIRECT. La crue de l’Aurette coupe la route", "EN DIRECT, crue de l'Aurette: l’eau baisse",
		},
		"Budget 2041":       {"Budget 2041 : le Sénat vote", "Budget 2041 : les députés siègent", "Les maires contre le budget 2041", "Budget : un trou"},
		"Réforme des ports": {"La réforme des ports est votée", "Les dockers rejettent la réforme des ports"},
		"Verreries d’Orsanne": {
			"Économie : les Verreries d’Orsanne licencient", "Économie : grève aux Verreries d’Orsanne", "Économie : un repreneur se présente",
		},
		// Most titles give only the place, and the others spell what happened there in two ways.
		"Accident de bac en Orsanie": slices.Concat(
			slices.Repeat([]string{"Orsanie : le bilan s’alourdit", "Deuil national en Orsanie", "Orsanie : on cherche encore"}, 7),
			[]string{"Accident de bac en Orsanie : une enquête", "Qui paiera les accidents de bacs en Orsanie ?", "Après l’accident de bac en Orsanie"},
		),
		"Hausse du prix du pain": {"La hausse du prix du pain inquiète", "Les boulangers défendent la hausse du prix du pain", "Un vote sur la hausse du prix des farines"},
		"Restons debout":         {"Le mouvement «\u00a0Restons debout\u00a0» s’étend", `Qui soutient "Restons debout" ?`},
		"Série A":                {"Valmore quitte la Série A", "Orsanne monte en Série A"},
		"Orsan Cloud":            {"Le service Orsan Cloud arrive chez nous", "Pourquoi Orsan Cloud arrive si tard", "Bruxelles surveille Orsan Cloud"},
		"Affaire Tramontel": slices.Concat(
			slices.Repeat([]string{"Affaire Tramontel : une perquisition", "Un témoin parle dans l’affaire Tramontel"}, 8),
			[]string{"Procès du port de Valmore : un précédent", "Procès du port de Valmore : le même juge"},
		),
	} {
		if got := Of(articlesOf(titles, 3)); got.Text != want || got.Borrowed {
			t.Errorf("got %+v, want %q", got, want)
		}
	}
}

func TestANameFitsOnlyTheStoriesThatSpeakOfIt(t *testing.T) {
	t.Parallel()
	story := articlesOf([]string{"Coupe du Val : Orsanne bat un club de Ligue 2", "Le budget d’Orsanne"}, 2)
	for name, want := range map[string]bool{"Ligue des champions": false, "Coupe du Val": true, "Budget 2041": true} {
		if Fits(name, story) != want {
			t.Errorf("%q fits: want %t", name, want)
		}
	}
}

func TestWithNoCommonNameASubjectBorrowsAHeadline(t *testing.T) {
	t.Parallel()
	for name, articles := range map[string][]headline.Article{
		"a theme":             articlesOf([]string{"Football : un gardien blessé", "Football : le stade est fermé"}, 2),
		"a genre":             articlesOf([]string{"DIRECT : le vent forcit", "DIRECT : la mer monte"}, 2),
		"a verb":              articlesOf([]string{"Les marins refusent de partir", "Des marins refusent tout accord"}, 2),
		"a compass point":     articlesOf([]string{"Il neige dans le Sud", "Le Sud grelotte"}, 2),
		"half a sentence":     articlesOf([]string{"Il évoque la possibilité de démissionner", "Elle écarte la possibilité de démissionner"}, 2),
		"words in passing":    articlesOf([]string{"Voter est une obligation morale", "Il y voit une obligation morale"}, 2),
		"a date":              articlesOf([]string{"La pêche atteint son record en 2040", "Le port bat le record en 2040"}, 2),
		"one outlet's kicker": articlesOf([]string{"Carnet de bord : lundi", "Carnet de bord : mardi"}, 1),
	} {
		if got := Of(articles); !got.Borrowed || got.Text != articles[got.From-1].Title {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}
