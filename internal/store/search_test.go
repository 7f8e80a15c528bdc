package store_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/testkit/rig"
)

// wantFound checks the titles that a search finds, both as a page and as a whole.
func wantFound(t *testing.T, r *rig.Rig, words string, want ...string) {
	t.Helper()
	slices.Sort(want)
	for _, limit := range []int{0, 50} {
		articles, err := store.Articles(t.Context(), r.Store, store.ArticleQuery{Search: words, Limit: limit})
		r.Must(err)
		var got []string
		for _, article := range articles {
			got = append(got, article.Title)
		}
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Errorf("%q with a limit of %d finds %q, want %q", words, limit, got, want)
		}
	}
}

func TestAWordThatIsRepeatedPastWhatPostgreSQLKeepsIsStillFound(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	title := strings.Repeat("x ", 200) + "fin"
	site := r.Site()
	site.Handle("/rss", fakepress.Feed("La Gazette", fakepress.Item{Title: title, Link: site.URL("/x"), Description: strings.Repeat("x, ", 100) + "zèbre"}))
	r.Add("gazette", site.URL("/"), site.URL("/rss"))
	r.Refresh("gazette", press.PartFeeds)
	wantFound(t, r, `"x fin"`, title)
	wantFound(t, r, "zèbre", title)
}

func TestSearchReadsFrench(t *testing.T) {
	t.Parallel()
	const (
		law      = "La loi a empêché la vente du maïs"
		laws     = "Lois votées, mais mal écrites"
		mali     = "Le Mali manque de gaz"
		gaza     = "Gaza : une députée condamnée"
		tours    = "TOURS : LE MARCHE COUVERT ROUVRE"
		laps     = "Deux tours de piste pour le Grand Prix"
		goncourt = "Le prix Goncourt fête l’œuvre d’un auteur du Grand Est"
		tallest  = "Le plus grand est un Goncourt sans prix"
		match    = "Bayern-PSG : le match du week-end"
		psg      = "Le PSG s’envole pour New York"
		gold     = "Le cours de l'or bat un record du monde à New-York"
		paper    = "Le Monde change de formule"
	)
	all := []string{law, laws, mali, gaza, tours, laps, goncourt, tallest, match, psg, gold, paper}
	r := rig.New(t)
	site := r.Site()
	var items []fakepress.Item
	for i, title := range all {
		items = append(items, fakepress.Item{Title: title, Link: site.URL(fmt.Sprint("/", i)), Description: "Récit complet."})
	}
	site.Handle("/rss", fakepress.Feed("La Gazette", items...))
	r.Add("gazette", site.URL("/"), site.URL("/rss"))
	r.Refresh("gazette", press.PartFeeds)

	for words, want := range map[string][]string{
		"lois": {law, laws}, "Loi": {law, laws}, "LOIS": {law, laws}, "empecher": {law}, "empe\u0302che\u0301": {law},
		"maïs": {law}, "député condamner": {gaza}, "écrire": {laws}, "oeuvres": {goncourt}, "l'auteur": {goncourt},
		"Mali": {mali}, "mali": {mali}, "mal": {laws}, "gaz": {mali}, "marché": {tours},
		"Tours": {tours}, "tour": {laps}, "tours": {tours, laps}, "Le Monde": {paper}, "monde": {paper, gold},
		"« prix Goncourt »": {goncourt}, "«\u202fprix Goncourt\u00a0»": {goncourt}, `"prix Goncourt`: {goncourt},
		"prix Goncourt": {goncourt, tallest}, `"Grand Est"`: {goncourt}, "“tours de piste”": {laps},
		`"tours piste"`: nil, `"formule récit"`: nil, "la piste des tours": {laps},
		"PSG - Bayern": {match}, "PSG – Bayern": {match}, "PSG-Bayern": {match}, "PSG -Bayern": {psg}, `PSG -"New York"`: {match},
		"New-York": {psg, gold}, "week-ends": {match}, "gaz or Gaza": {mali, gaza}, "gaz OR PSG Bayern": {mali, match},
		"or": {gold}, "cours de l'or": {gold}, "à": {law, gold}, "-le -la": {laws, gaza}, "-récit": nil,
		"-": nil, `""`: nil, `' & | ! :* \ ? <->`: nil, strings.Repeat("é", 3000): nil,
	} {
		wantFound(t, r, words, want...)
	}
}

func TestSearchFollowsEveryChangeOfAText(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	site := r.Site()
	item := fakepress.Item{Title: "Le pont ferme", Link: site.URL("/politique/pont"), Description: "Une fissure inquiète."}
	bare := fakepress.Item{Title: "La digue tient", Link: site.URL("/digue")}
	site.Handle("/digue", fakepress.Page(fakepress.Article{Title: bare.Title, Description: "Les ingénieurs respirent."}))
	publish := func() {
		site.Handle("/rss", fakepress.Feed("La Gazette", item, bare))
		r.Advance(6 * time.Hour)
		r.Run()
	}
	r.Add("gazette", site.URL("/"), site.URL("/rss"))
	publish()
	wantFound(t, r, "pont fissures", item.Title)
	wantFound(t, r, "digue ingénieur", bare.Title)

	item.Title, item.Description = "Le viaduc ferme", "Un pilier penche."
	publish()
	wantFound(t, r, "viaduc piliers", item.Title)
	wantFound(t, r, "pont or fissure")

	item.Description = ""
	site.Handle("/.well-known/tdmrep.json", fakepress.JSON(`[{"location": "/", "tdm-reservation": 1}]`))
	r.Advance(8 * press.Day)
	publish()
	wantFound(t, r, "pilier or ingénieur")
	wantFound(t, r, "viaduc or digue", item.Title, bare.Title)
}

func TestSearchPagesPastTheNewestArticles(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	outlet := r.Add("gazette", "http://www.gazette.test/")
	_, err := r.DB.Pool().Exec(t.Context(), `
		INSERT INTO articles (outlet_id, feed_id, digest, first_seen_at, listed_at, updated_at, guid, link, site,
			title, image, image_from, description, description_from, preview_state, words)
		SELECT $1, 0, n, at, at, at, '', '', '', n, '', '', '', '', 'not_needed', CASE
			WHEN n IN (1, 3001, 6001, 9001, 12001) THEN 'pont:1B'
			WHEN n IN (2, 21000) THEN 'viaduc:1B'
			WHEN n IN (4000, 20500) THEN 'tunnel:1B' ELSE '' END::tsvector
		FROM generate_series(1, 21000) AS n, LATERAL (SELECT now() - n * interval '1 minute' AS at) AS dated`, outlet.ID)
	r.Must(err)
	minutesAgo := func(n time.Duration) time.Time { return time.Now().Add(-n * time.Minute) }
	for name, c := range map[string]struct {
		query store.ArticleQuery
		pages []string
	}{
		"a word that is used often":   {store.ArticleQuery{Search: "ponts"}, []string{"1 3001", "6001 9001", "12001"}},
		"one that only seems so":      {store.ArticleQuery{Search: "viaduc"}, []string{"2 21000", ""}},
		"one that is not used lately": {store.ArticleQuery{Search: "tunnel"}, []string{"4000 20500", ""}},
		"among few articles":          {store.ArticleQuery{Search: "tunnel", Since: minutesAgo(5000)}, []string{"4000"}},
		"among very few":              {store.ArticleQuery{Search: "pont", Since: minutesAgo(1000)}, []string{"1"}},
	} {
		query := c.query
		query.Limit = 2
		for _, want := range c.pages {
			page, err := store.Articles(t.Context(), r.Store, query)
			r.Must(err)
			var titles []string
			for _, article := range page {
				titles = append(titles, article.Title)
				query.After = store.ArticleCursor{ListedAt: article.ListedAt.Time, ID: article.ID}
			}
			if got := strings.Join(titles, " "); got != want {
				t.Errorf("%s: the page has %q, want %q", name, got, want)
			}
		}
	}
}
