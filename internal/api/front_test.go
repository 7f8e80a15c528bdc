package api_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/mmcdole/gofeed/atom"

	"github.com/kiosque/kiosque/internal/api"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/news"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

const (
	evacuationStory, repairsStory, cometStory, bridgeStory = 901, 902, 903, 904
	floodSubject, skySubject, bridgeSubject                = 911, 912, 913
)

// placedService has a flood with two stories, a story on a comet with a lone article beside it, and a story on a bridge.
func placedService(t *testing.T) service {
	t.Helper()
	s := newService(t).asEditor()
	placed := []struct {
		outlet, title  string
		story, subject int64
	}{
		{"a", "Crue de l’Aurette : Saint-Elvan évacuée", evacuationStory, floodSubject},
		{"b", "Saint-Elvan évacuée après la crue de l’Aurette", evacuationStory, floodSubject},
		{"c", "Crue de l’Aurette : 600 habitants évacués à Saint-Elvan", evacuationStory, floodSubject},
		{"a", "Digues : la région débloque dix millions", repairsStory, floodSubject},
		{"b", "Dix millions de la région pour réparer les digues", repairsStory, floodSubject},
		{"a", "La comète Orsan est visible", cometStory, skySubject},
		{"c", "Observer la comète Orsan", cometStory, skySubject},
		{"c", "Un astronome raconte", 0, skySubject},
		{"a", "Le pont de Valmore rouvre", bridgeStory, bridgeSubject},
		{"b", "Valmore retrouve son pont", bridgeStory, bridgeSubject},
	}
	for _, slug := range []string{"a", "b", "c"} {
		var items []fakepress.Item
		for i, p := range placed {
			if p.outlet == slug {
				items = append(items, fakepress.Item{GUID: fmt.Sprint(i), Title: p.title})
			}
		}
		s.outlet(slug, items...)
	}
	s.exec(`TRUNCATE story_articles, subject_articles, article_copies`)
	for _, p := range placed {
		id := s.Article(p.outlet, p.title).ID
		s.exec(fmt.Sprintf(`INSERT INTO subject_articles (article_id, subject_id) VALUES (%d, %d)`, id, p.subject))
		if p.story != 0 {
			s.exec(fmt.Sprintf(`INSERT INTO story_articles (article_id, story_id) VALUES (%d, %d)`, id, p.story))
		}
	}
	return s
}

func (s service) exec(statement string) { s.Must(pg.Exec(s.T.Context(), s.Store, statement, nil)) }

func TestTheFrontPageComesInOneCall(t *testing.T) {
	t.Parallel()
	s := placedService(t)
	order := func() string {
		return fmt.Sprint(pg.Column(get[api.FrontPage](s, "/v1/front").Items, func(story news.FrontStory) int64 { return story.ID }))
	}
	equal(t, "the stories", order(), fmt.Sprint([]int64{evacuationStory, cometStory, bridgeStory, repairsStory}))
	top := get[api.FrontPage](s, "/v1/front").Items[0]
	equal(t, "the first one's subject", *top.Subject, news.SubjectRef{ID: floodSubject, Name: "Crue de l’Aurette"})
	equal(t, "its title", top.Title, top.Lead.Title)
	equal(t, "its outlets and other headlines", [2]int{top.OutletCount, len(top.Headlines)}, [2]int{3, 2})

	s.exec(fmt.Sprintf(`INSERT INTO story_choices VALUES (%d, 'Les digues', true, false), (%d, '', false, true)`, repairsStory, cometStory))
	top = get[api.FrontPage](s, "/v1/front").Items[0]
	equal(t, "the pinned story", fmt.Sprint(top.Title, top.Pinned, top.Retitled), fmt.Sprint("Les digues", true, true))
	for _, path := range []string{"/v1/front", "/v1/front.atom", "/v1/stories", "/v1/stories.atom", fmt.Sprint("/v1/subjects/", skySubject, "/stories.atom")} {
		if body := s.call("GET "+path, "").want(http.StatusOK).body; strings.Contains(body, "est visible") || strings.Contains(body, "Observer") {
			t.Errorf("%s shows the hidden story", path)
		}
	}
	s.call(fmt.Sprint("GET /v1/stories/", cometStory, "/articles.atom"), "").want(http.StatusNotFound)
	s.Advance(press.Day)
	equal(t, "the next day's stories", order(), fmt.Sprint([]int64{repairsStory}))
}

func TestSubjectsAreListedAndHoldTheirStories(t *testing.T) {
	t.Parallel()
	s := placedService(t)
	first := get[api.List[news.Subject]](s, "/v1/subjects?limit=1")
	second := get[api.List[news.Subject]](s, "/v1/subjects?limit=1&cursor="+string(first.NextCursor))
	equal(t, "the names", first.Items[0].Name+", "+second.Items[0].Name, "Crue de l’Aurette, Comète Orsan")
	equal(t, "the cursor after them, since one story is no subject", second.NextCursor, "")
	ofOne := get[api.List[news.Subject]](s, "/v1/subjects?media=b").Items[0]
	equal(t, "articles of one outlet, and in all", [2]int{ofOne.Period.ArticleCount, ofOne.ArticleCount}, [2]int{2, 5})

	s.exec(fmt.Sprintf(`INSERT INTO subject_choices VALUES (%d, 'Inondations')`, floodSubject))
	s.exec(fmt.Sprintf(`INSERT INTO subject_redirects VALUES (999, %d)`, floodSubject))
	subject := get[news.SubjectStories](s, fmt.Sprint("/v1/subjects/", floodSubject))
	equal(t, "the editor's name", subject.Name, "Inondations")
	equal(t, "stories counted and listed, and outlets", [3]int{subject.StoryCount, len(subject.Stories), subject.OutletCount}, [3]int{2, 2, 3})
	feed, err := new(atom.Parser).Parse(strings.NewReader(s.call(fmt.Sprint("GET /v1/subjects/", floodSubject, "/stories.atom"), "").body))
	s.Must(err)
	equal(t, "its feed", fmt.Sprint(feed.Title, len(feed.Entries)), "Inondations2")
	s.call("GET /v1/subjects/998", "").want(http.StatusNotFound)

	req, err := http.NewRequestWithContext(t.Context(), http.MethodGet, s.url+"/v1/subjects/999", nil)
	s.Must(err)
	resp, err := http.DefaultClient.Do(req)
	s.Must(err)
	s.Must(resp.Body.Close())
	equal(t, "where a merged one leads", resp.Request.URL.Path, fmt.Sprint("/v1/subjects/", floodSubject))
	equal(t, "how", resp.Request.Response.StatusCode, http.StatusMovedPermanently)
}
