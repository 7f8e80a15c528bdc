package section

import (
	"testing"

	"github.com/kiosque/kiosque/internal/press"
)

const site = "https://www.gazette.test"

func TestSection(t *testing.T) {
	for _, c := range []struct {
		link, title string
		feed        Feed
		want        press.Section
	}{
		{link: site + "/politique/article/2031/03/02/le-vote.html", want: press.SectionPolitics},
		{link: site + "/Soci%C3%A9t%C3%A9/la-rentree/", want: press.SectionSociety},
		{link: site + "/monde/europe/economie/la-dette", want: press.SectionWorld},
		{link: "https://golf.gazette.test/monde/un-open", want: press.SectionSport},
		{link: site + "/essonne-91/le-pont", want: press.SectionLocal},
		{link: site + "/paris-2024/la-flamme"},
		{link: site + "/emissions/culture/le-budget"},
		{link: site + "/politique-de-la-ville-le-bilan"},
		{link: "https://monde.test/le-pont"},
		{link: site + "/1", title: "Rugby : Valmore l’emporte", want: press.SectionSport},
		{link: site + "/tennis-valmore-en-finale", title: "Valmore en finale", want: press.SectionSport},
		{link: site + "/golf-contre-champs", title: "Golf contre champs, la guerre de l’eau"},
		{link: site + "/1", feed: Feed{URL: site + "/rss/gazette_economie.xml"}, want: press.SectionEconomy},
		{link: site + "/1", feed: Feed{Title: "La Gazette - Culture"}, want: press.SectionCulture},
		{link: site + "/1", feed: Feed{URL: site + "/rss.xml", Title: "Le Monde de Valmore"}},
		{link: site + "/sport/1", feed: Feed{Title: "Culture"}, want: press.SectionSport},
		{link: "%"},
		{},
	} {
		if got, _ := Of(c.link, c.title, c.feed); got != c.want {
			t.Errorf("the section of %+v is %q", c, got)
		}
	}
}

func TestGenre(t *testing.T) {
	for _, c := range []struct {
		path, title string
		want        press.Genre
	}{
		{"/monde/live/2031/la-crue", "La crue", press.GenreLive},
		{"/1", "EN DIRECT - La crue", press.GenreLive},
		{"/video/1", "DIRECT. La crue", press.GenreLive},
		{"/direct-crue-a-valmore", "Crue : revivez la journée", press.GenreLive},
		{"/direct-assurance-recrute", "Direct Assurance recrute", ""},
		{"/1", "Le maire s’emporte en direct", ""},
		{"/1", "Vidéo. La crue", press.GenreVideo},
		{"/1", "Vidéo-surveillance : le bilan", ""},
		{"/idees/1", "Il faut un pont", press.GenreOpinion},
		{"/1", "Chronique d’une crue annoncée", ""},
		{"/podcasts/1", "La crue", press.GenrePodcast},
		{"/1", "Horoscope du mardi 4 mars", press.GenreService},
		{"/1", "Résultats du Loto : les numéros de samedi", press.GenreService},
		{"/1", "Il gagne au Loto et rachète le café", ""},
		{"/1", "Programme TV du 4 mars", press.GenreService},
		{"/programme-tv/1", "L’animateur s’en va", ""},
		{"/1", "Valmore-Brest : à quelle heure et sur quelle chaîne ?", press.GenreService},
		{"/bons-plans/1", "Un aspirateur à moitié prix", press.GenreService},
		{"/1", "Pronostic vital engagé après la crue", ""},
	} {
		if _, got := Of(site+c.path, c.title, Feed{}); got != c.want {
			t.Errorf("the genre of %+v is %q", c, got)
		}
	}
}

func BenchmarkOf(b *testing.B) {
	feed := Feed{URL: site + "/rss/une.xml", Title: "La Gazette - À la une"}
	for b.Loop() {
		Of(site+"/societe/2031/03/02/le-pont-de-valmore-rouvrira-lundi.html", "Le pont de Valmore rouvrira lundi, après un an de travaux", feed)
	}
}
