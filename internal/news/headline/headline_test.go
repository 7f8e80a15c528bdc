package headline

import (
	"slices"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/press"
)

// title is an article some hours old, from an outlet of its own.
type title struct {
	hours float64
	text  string
	genre press.Genre
}

func storyOf(id int64, titles ...title) []Article {
	now := time.Date(2040, time.May, 22, 23, 0, 0, 0, time.UTC)
	articles := make([]Article, len(titles))
	for i, t := range titles {
		articles[i] = Article{
			ID: int64(i + 1), Outlet: int64(i + 1), Story: id, Title: t.text, Genre: t.genre, At: now.Add(-time.Duration(t.hours * float64(time.Hour))),
		}
	}
	return articles
}

func TestOnlyTitlesThatStillHoldAreOffered(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		titles []title
		want   []int64
	}{
		"a result, however many previews": {[]title{
			{3, "Coupe de France : Valmore rêve d’un premier sacre face à Orsanne", ""},
			{2, "Coupe de France : Valmore face à Orsanne pour un premier sacre", ""},
			{1, "Valmore-Orsanne, finale inédite de la Coupe de France", ""},
			{0.5, "Valmore remporte la Coupe", ""},
			{0, "Coupe de France : Valmore va défier Orsanne ce soir", ""},
		}, []int64{4}},
		"a forecast is no result": {[]title{
			{2, "Le maire de Valmore sera élu dimanche", ""},
			{1, "Valmore : le maire réélu au premier tour", ""},
			{0, "Valmore : le maire pourrait être réélu", ""},
		}, []int64{2}},
		"the latest toll": {[]title{
			{2, "Crue de l’Aurette : deux morts à Saint-Elvan", ""},
			{1, "Crue de l’Aurette : cinq morts", ""},
			{0, "Le bilan de la crue monte à 5 morts", ""},
		}, []int64{2, 3}},
		"a report, before a live page or an opinion": {[]title{
			{5, "Le pont de Valmore est fermé", ""},
			{1, "Fermer le pont de Valmore est une faute", press.GenreOpinion},
			{0, "Le pont de Valmore fermé, les dernières nouvelles", press.GenreLive},
			{0, "Le pont de Valmore fermé : suivez la situation", ""},
		}, []int64{1}},
		"a live page, if there is nothing else": {[]title{{0, "Le pont de Valmore fermé", press.GenreLive}, {0, "", ""}}, []int64{1}},
		"a live page, rather than a preview of its result": {[]title{
			{3, "Valmore rêve d’un premier sacre", ""}, {0, "Valmore remporte la Coupe", press.GenreLive},
		}, []int64{2}},
		"another trial's verdict overtakes nothing": {[]title{
			{3, "Procès du port de Valmore : le parquet requiert deux ans", ""},
			{2, "Deux ans requis par le parquet au procès du port de Valmore", ""},
			{0, "Un boulanger condamné pour fraude", ""},
		}, []int64{1, 2}},
		"no daily round-up":      {[]title{{3, "Grève des ports : Valmore bloqué", ""}, {0, "Grève des ports, jour 12 : la journée à Valmore", ""}}, []int64{1}},
		"no programme's episode": {[]title{{3, "Le pont de Valmore est fermé", ""}, {0, "Le pont de Valmore fermé - 22/05", ""}}, []int64{1}},
		"nothing a day behind":   {[]title{{25, "Le pont de Valmore est fermé", ""}, {0, "Un bac à Valmore", ""}}, []int64{2}},
	} {
		var got []int64
		for _, option := range Options(storyOf(1, c.titles...)) {
			got = append(got, option.ID)
		}
		if slices.Sort(got); !slices.Equal(got, c.want) {
			t.Errorf("%s: got the titles %v, want %v", name, got, c.want)
		}
	}
}

func TestLikeTitlesLeadInTurnAndAStrayOneNever(t *testing.T) {
	t.Parallel()
	const stories = 300
	leads := map[int64]int{}
	for id := range int64(stories) {
		leads[Options(storyOf(id,
			title{0, "Le pont de Valmore fermé pour travaux", ""},
			title{0, "Fermé pour travaux, le vieux pont de Valmore", ""},
			title{0, "Valmore : le pont fermé tout l’été pour des travaux urgents", ""},
			title{0, "Les commerçants font grise mine", ""},
		))[0].Outlet]++
	}
	if min(leads[1], leads[2], leads[3]) < stories/4 || leads[4] > 0 {
		t.Errorf("the outlets led %v times", leads)
	}
}

func TestAReportLeadsBeforeAQuotationThatFollowsAKicker(t *testing.T) {
	t.Parallel()
	for id := range int64(20) {
		lead := Options(storyOf(id, title{1, "Pont de Valmore : la fermeture est décidée", ""}, title{0, "Pont de Valmore : « Un gâchis », dit le maire", ""}))[0]
		if lead.ID != 1 {
			t.Fatalf("story %d has the headline %q", id, lead.Title)
		}
	}
}

func TestOfTwoLikeTitlesTheLaterLeads(t *testing.T) {
	t.Parallel()
	for _, hours := range []float64{4, 10, 16, 23} {
		story := storyOf(1, title{hours, "Le pont de Valmore est fermé aux camions", ""}, title{0, "Le pont de Valmore est fermé à tous", ""})
		if lead := Options(story)[0]; lead.ID != 2 {
			t.Errorf("%v hours apart: %q leads", hours, lead.Title)
		}
	}
}

func TestATitleLeadsBeforeItsCopy(t *testing.T) {
	t.Parallel()
	story := storyOf(1, title{1, "Le pont de Valmore est fermé", ""}, title{0, "Le pont de Valmore est fermé", ""})
	story[1].Copy = true
	if lead := Options(story)[0]; lead.Copy {
		t.Error("the copy leads")
	}
}

func TestTheFutureTenseIsToldFromWordsThatEndLikeIt(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]bool{
		"Le pont rouvrira lundi": true, "Valmore recevra Orsanne": true, "Les élèves pourront rentrer": true,
		"Le maire n’ira pas": true, "La ville fera appel": true, "Un bac permettra de traverser": true,
		"Pereira marque à Valmore": false, "Le but de Laura Diarra": false, "Une caméra sur l’opéra": false,
		"Un ultra au front": false, "Un affront au maire": false,
	} {
		if got := looksAhead(Article{Title: text}); got != want {
			t.Errorf("%q looks ahead: %t", text, got)
		}
	}
}
