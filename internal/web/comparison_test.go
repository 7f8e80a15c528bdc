package web

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/testkit/expect"
	"github.com/kiosque/kiosque/internal/testkit/rig"
	"github.com/kiosque/kiosque/internal/web/page/pagetest"
)

func TestTheDemoHasASubjectWithStoriesACopyAndAChart(t *testing.T) {
	t.Parallel()
	const wire = "Grève des dockers : un accord signé sur les cadences et quarante embauches, le travail reprend demain"
	r := newsstand(t)
	pages, article := pagesOf(r), r.Article("courrier-du-levant", wire)
	if article.SubjectID == nil {
		t.Fatal("the strike is no subject")
	}
	path := fmt.Sprint("/subjects/", *article.SubjectID)

	story := pagetest.Get(t, pages, storyPath(r, "courrier-du-levant", wire)+"?lang=en")
	wantLinks(t, story.ByID("subject"), path)
	wantText(t, story.ByID("first"), "First of those we saw, by the feeds’ dates: Le Courrier du Levant")
	wantText(t, story.ByID("shared"), "Nearly the same text in 4 outlets: Le Courrier du Levant, Canal Horizon, L’Écho des Trois Vallées, Radio Sémaphore")
	wantText(t, story.ByID("articles"), "Nearly the same text as Le Courrier du Levant", "In its headlines only: victoire arrachée")
	wantText(t, story.ByID("gaps"), "Not followed before")

	subject := pagetest.Get(t, pages, path+"?lang=en")
	wantText(t, subject.ByID("articles"), "Nearly the same text as Le Courrier du Levant")
	stories := subject.ByID("stories").All("li")
	if len(stories) != 4 {
		t.Fatalf("%d stories: %s", len(stories), subject.ByID("stories").Text())
	}
	for i, word := range []string{"Kerbrézan", "manifestants", "médiatrice", "accord"} {
		wantText(t, stories[i], word)
	}
	chart := subject.ByID("series")
	wantText(t, chart, "Le Courrier du Levant 5 articles", "Canal Horizon 2 articles")
	if days := len(chart.All("tr")) - 1; days < 5 {
		t.Errorf("the chart has %d days", days)
	}
	wantText(t, pagetest.Get(t, pages, path+"?lang=en&by=owner&measure=share").ByID("series"), "Groupe Tramontel 41.2% of 17 articles")
	expect.Equal(t, "another chart", answer(t, pages, path+"?by=section").Code, http.StatusBadRequest)
}

func TestASearchIsComparedAndEveryArticleIsReachable(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	for slug, count := range map[string]int{"phare": othersInRow + 3, "vigie": 1} {
		site := r.Site()
		var items []fakepress.Item
		for n := range count {
			published := r.Now().Add(-time.Duration(n) * press.Day)
			items = append(items, fakepress.Item{GUID: fmt.Sprint(n), Title: fmt.Sprint("Marée <b> ", slug, " ", n), Published: published})
		}
		site.Handle("/rss.xml", fakepress.Feed(slug, items...))
		r.Add(slug, site.URL("/"), site.URL("/rss.xml"))
	}
	r.Run()
	pages := pagesOf(r)
	compared := pagetest.Get(t, pages, links(pagetest.Get(t, pages, "/search?q=maree").ByID("views"))[1])
	rows := compared.ByID("articles").All("article")
	expect.Equal(t, "rows", len(rows), 2)
	expect.Equal(t, "articles listed under the headline", len(rows[0].All("li")), othersInRow)
	rest := links(rows[0])[len(links(rows[0]))-1]
	expect.Equal(t, "articles at "+rest, len(pagetest.Get(t, pages, rest).ByID("articles").All("article")), othersInRow+3)
	if csv := compared.ByID("csv").Attribute("href"); !strings.HasPrefix(csv, "/v1/coverage/series?by=outlet&format=csv&q=maree&since=") {
		t.Errorf("the chart's file is at %s", csv)
	}
	wantText(t, pagetest.Get(t, pages, "/search?q=volcan&view=compare"), "Aucun article ne correspond")
	for target, status := range map[string]int{"/subjects/999": 404, "/subjects/one": 404, "/search?subject=one": 400, "/search?story=-1": 400} {
		expect.Equal(t, target, answer(t, pages, target).Code, status)
	}
}

func TestCopiesAreFoldedAndStillLinked(t *testing.T) {
	t.Parallel()
	const wire = "Le volcan gronde"
	r := rig.New(t)
	for i, slug := range []string{"phare", "vigie", "balise"} {
		site := r.Site()
		item := fakepress.Item{Title: wire, Link: site.URL("/volcan"), Published: r.Now().Add(time.Duration(i-5) * time.Minute)}
		site.Handle("/rss.xml", fakepress.Feed(slug, item))
		r.Add(slug, site.URL("/"), site.URL("/rss.xml"))
	}
	r.Run()
	_, err := r.DB.Pool().Exec(t.Context(), `
		INSERT INTO article_copies SELECT id, $1 FROM articles WHERE id <> $1 ON CONFLICT DO NOTHING`, r.Article("phare", wire).ID)
	r.Must(err)
	compared := pagetest.Get(t, pagesOf(r), "/search?q=volcan&view=compare&lang=en")
	wantText(t, compared.ByID("shared"), "These 3 articles are one text", "Nearly the same text in 3 outlets: phare, vigie, balise")
	folded := compared.ByID("articles").All("details")
	if len(folded) != 2 {
		t.Fatalf("%d folded headlines", len(folded))
	}
	wantText(t, folded[0], "Nearly the same text as phare")
	wantLinks(t, folded[0], string(r.Article("vigie", wire).Link))
}
