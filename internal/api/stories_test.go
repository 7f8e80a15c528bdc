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
)

var (
	flood = []string{
		"Crue de l’Aurette : 600 habitants évacués à Saint-Elvan",
		"Saint-Elvan évacuée après la crue de l’Aurette",
		"L’Aurette en crue, Saint-Elvan évacuée : eau & boue, 3 < 4",
	}
	bridge = []string{"Le pont de Valmore rouvrira après les travaux", "Fin des travaux, le pont de Valmore rouvre"}
)

// newsService has a flood in three outlets, of which two share an owner, and a bridge in two.
func newsService(t *testing.T) (s service, floodID, bridgeID int64) {
	t.Helper()
	s = newService(t).asEditor()
	s.outlet("a", fakepress.Item{GUID: "f", Title: flood[0]}, fakepress.Item{GUID: "b", Title: bridge[0]})
	s.outlet("b", fakepress.Item{GUID: "f", Title: flood[1]}, fakepress.Item{GUID: "b", Title: bridge[1]})
	s.outlet("c", fakepress.Item{GUID: "f", Title: flood[2]}, fakepress.Item{GUID: "c", Title: "Une comète"})
	for slug, owner := range map[string]string{"a": "Groupe Sablier", "b": "Fonds du Val", "c": "Groupe Sablier"} {
		s.call("PUT /v1/media/"+slug+"/facts/shareholders", `{"value": [{"name": "`+owner+`", "percent": 60}]}`).want(http.StatusOK)
	}
	s.Must(s.Worker.GroupStories(t.Context()))
	return s, *s.Article("a", flood[0]).StoryID, *s.Article("a", bridge[0]).StoryID
}

func TestStoriesAreRankedAndShowTheirOwners(t *testing.T) {
	t.Parallel()
	s, floodID, bridgeID := newsService(t)
	first := get[api.List[news.Story]](s, "/v1/stories?limit=1")
	second := get[api.List[news.Story]](s, "/v1/stories?limit=1&cursor="+string(first.NextCursor))
	equal(t, "the ranking", [2]int64{first.Items[0].ID, second.Items[0].ID}, [2]int64{floodID, bridgeID})
	equal(t, "the last cursor", second.NextCursor, "")
	equal(t, "stories of one outlet", len(get[api.List[news.Story]](s, "/v1/stories?media=c").Items), 1)

	story := get[news.StoryCoverage](s, fmt.Sprint("/v1/stories/", floodID))
	equal(t, "outlets and owners", [2]int{story.OutletCount, story.OwnerCount}, [2]int{3, 2})
	var owners []string
	for _, article := range story.Articles {
		owners = append(owners, article.Media+": "+article.FinalOwner.Name)
	}
	equal(t, "the articles in time", strings.Join(owners, ", "), "a: Groupe Sablier, b: Fonds du Val, c: Groupe Sablier")
	s.call("GET /v1/stories/999", "").want(http.StatusNotFound)
}

func TestAnySearchHasItsCoverage(t *testing.T) {
	t.Parallel()
	s, _, _ := newsService(t)
	found := get[news.Coverage](s, "/v1/coverage?q=comete+or+habitants&limit=1")
	equal(t, "articles, outlets, owners, listed", [4]int{found.ArticleCount, found.OutletCount, found.OwnerCount, len(found.Articles)}, [4]int{2, 2, 1, 1})
	if none := s.call("GET /v1/coverage?q=volcan", "").want(http.StatusOK).body; !strings.Contains(none, `"outlets":[],"owners":[],"articles":[]`) {
		t.Errorf("a search that finds nothing gave %s", none)
	}
	s.call("GET /v1/coverage?q=+", "").want(http.StatusUnprocessableEntity)
}

func TestEditorsSplitAndMergeStoriesAndAMergedIDRedirects(t *testing.T) {
	t.Parallel()
	s, floodID, bridgeID := newsService(t)
	choose := func(slug, title string) string { return fmt.Sprintf(`{"articles": [%d]}`, s.Article(slug, title).ID) }
	split := s.call(fmt.Sprintf("POST /v1/stories/%d/split", floodID), choose("c", flood[2])).want(http.StatusCreated)
	created := split.header.Get("Location")
	equal(t, "the new story", get[news.Story](s, created).Title, flood[2])
	s.call("POST "+created+"/articles", choose("c", "Une comète")).want(http.StatusOK)
	s.call("POST "+created+"/articles", choose("a", flood[0])).want(http.StatusConflict)
	merged := decode[news.Story](s.call("POST "+created+"/merge", fmt.Sprintf(`{"into": %d}`, bridgeID)).want(http.StatusOK))
	equal(t, "articles after the merge", merged.ArticleCount, 4)

	for _, suffix := range []string{"", "/articles.atom"} {
		req, err := http.NewRequestWithContext(t.Context(), http.MethodGet, s.url+created+suffix, nil)
		s.Must(err)
		resp, err := http.DefaultClient.Do(req)
		s.Must(err)
		s.Must(resp.Body.Close())
		equal(t, "where it leads", resp.Request.URL.Path, fmt.Sprint("/v1/stories/", bridgeID, suffix))
		equal(t, "the statuses", [2]int{resp.Request.Response.StatusCode, resp.StatusCode}, [2]int{http.StatusMovedPermanently, http.StatusOK})
	}
}

func TestStoriesAndSearchesAreAtomFeeds(t *testing.T) {
	t.Parallel()
	s, floodID, _ := newsService(t)
	follow := func(path string) []*atom.Entry {
		got := s.call("GET "+path, "").want(http.StatusOK)
		equal(t, "the type", got.header.Get("Content-Type"), "application/atom+xml; charset=utf-8")
		s.call("GET "+path, "", "If-None-Match", got.header.Get("ETag")).want(http.StatusNotModified)
		feed, err := new(atom.Parser).Parse(strings.NewReader(got.body))
		s.Must(err)
		equal(t, "the feed's id", feed.ID, path)
		return feed.Entries
	}
	ranked := follow("/v1/stories.atom")
	equal(t, "stories", len(ranked), 2)
	equal(t, "the first one's page and outlets", ranked[0].Links[0].Href+" "+ranked[0].Summary,
		fmt.Sprintf("/stories/%d?lead=%d a · b · c", floodID, get[news.Story](s, fmt.Sprint("/v1/stories/", floodID)).Lead.ID))

	newest := follow(fmt.Sprintf("/v1/stories/%d/articles.atom?limit=2", floodID))
	equal(t, "articles", len(newest), 2)
	equal(t, "the newest", [3]string{newest[0].Title, newest[0].Authors[0].Name, newest[0].Links[0].Href},
		[3]string{flood[2], "c", string(s.Article("c", flood[2]).Link)})

	equal(t, "a search's entries", len(follow("/v1/articles.atom?q=pont")), 2)
	equal(t, "an empty search's", len(follow("/v1/articles.atom?q=volcan")), 0)
	s.call("GET /v1/articles.atom?media=nobody", "").want(http.StatusNotFound)
}
