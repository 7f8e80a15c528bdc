package api_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/kiosque/kiosque/internal/api"
	"github.com/kiosque/kiosque/internal/news"
	"github.com/kiosque/kiosque/internal/press"
)

func lastActions(s service, n int) string {
	s.T.Helper()
	var actions []string
	for _, edit := range get[api.List[press.Edit]](s, fmt.Sprint("/v1/edits?limit=", n)).Items {
		actions = append(actions, edit.Action)
	}
	return strings.Join(actions, ", ")
}

func TestAStoryIsRetitledPinnedAndHiddenAndThatIsUndone(t *testing.T) {
	t.Parallel()
	s, floodID, _ := newsService(t)
	patch := fmt.Sprint("PATCH /v1/stories/", floodID)
	listed := func() int { return len(get[api.List[news.Story]](s, "/v1/stories").Items) }

	s.call(patch, `{"title": " La crue ", "pinned": true}`).want(http.StatusOK)
	story := decode[news.Story](s.call(patch, `{"hidden": true}`).want(http.StatusOK))
	equal(t, "the choices", fmt.Sprintf("%s %t %t", story.Title, story.Pinned, story.Hidden), "La crue true true")
	equal(t, "stories listed", listed(), 1)

	story = decode[news.Story](s.call(patch, `{"title": "", "pinned": false, "hidden": false}`).want(http.StatusOK))
	equal(t, "the title", story.Title, story.Lead.Title)
	equal(t, "stories listed again", listed(), 2)
	s.call(patch, `{"hidden": false}`).want(http.StatusOK)
	equal(t, "the history", lastActions(s, 6), "show story, unpin story, retitle story, hide story, pin story, retitle story")

	s.call(patch, `{"title": "`+strings.Repeat("a", 301)+`"}`).want(http.StatusUnprocessableEntity)
	s.call("PATCH /v1/stories/999", `{"pinned": true}`).want(http.StatusNotFound)
}

func TestChoicesFollowAMergedStory(t *testing.T) {
	t.Parallel()
	s, floodID, bridgeID := newsService(t)
	s.call(fmt.Sprint("PATCH /v1/stories/", floodID), `{"title": "La crue", "pinned": true}`).want(http.StatusOK)
	story := decode[news.Story](s.call(fmt.Sprintf("POST /v1/stories/%d/merge", floodID), fmt.Sprintf(`{"into": %d}`, bridgeID)).want(http.StatusOK))
	equal(t, "the choices", fmt.Sprintf("%s %t", story.Title, story.Pinned), "La crue true")
	equal(t, "the subject of a moved article", *s.Article("c", flood[2]).SubjectID, *s.Article("a", bridge[0]).SubjectID)
}

func TestSubjectsAreRenamedMergedAndSplit(t *testing.T) {
	t.Parallel()
	s, floodID, bridgeID := newsService(t)
	from, into := *s.Article("a", flood[0]).SubjectID, *s.Article("a", bridge[0]).SubjectID
	path, merge := fmt.Sprint("/v1/subjects/", from), fmt.Sprintf(`{"into": %d}`, into)
	articlesOf := func(id int64) int {
		return len(get[api.List[press.Article]](s, fmt.Sprint("/v1/articles?subject=", id)).Items)
	}

	s.call("PATCH "+path, `{"name": "Vallée de l’Aurette"}`).want(http.StatusOK)
	merged := decode[news.Subject](s.call("POST "+path+"/merge", merge).want(http.StatusOK))
	equal(t, "the merged subject", fmt.Sprintf("%d %s %d", merged.ID, merged.Name, merged.StoryCount), fmt.Sprintf("%d Vallée de l’Aurette 2", into))
	equal(t, "articles under the former id", articlesOf(from), 5)
	s.call("POST "+path+"/merge", merge).want(http.StatusConflict)

	for _, refused := range []string{`{}`, `{"stories": [999]}`, `{"articles": [999]}`, fmt.Sprintf(`{"stories": [%d, %d]}`, floodID, bridgeID)} {
		s.call("POST "+path+"/split", refused).want(http.StatusUnprocessableEntity)
	}
	created := decode[news.Subject](s.call("POST "+path+"/split", fmt.Sprintf(`{"articles": [%d]}`, s.Article("a", flood[0]).ID)).want(http.StatusCreated))
	equal(t, "articles of each part", [2]int{articlesOf(created.ID), articlesOf(into)}, [2]int{3, 2})
	equal(t, "the history", lastActions(s, 3), "split subject, merge subject, rename subject")
}

func TestAHiddenArticleIsNowherePublicUntilItIsShownAgain(t *testing.T) {
	t.Parallel()
	s, floodID, _ := newsService(t)
	article := s.Article("a", flood[0])
	path := fmt.Sprint("/v1/articles/", article.ID)
	places := []string{
		"/v1/articles", "/v1/articles?q=habitants", "/v1/articles.atom", "/v1/coverage?q=habitants",
		fmt.Sprint("/v1/stories/", floodID), "/v1/lookup?url=" + string(article.Link),
	}
	wantShown := func(shown bool, status int, count int64, change string) {
		t.Helper()
		for _, place := range places {
			equal(t, "shown at "+place, strings.Contains(s.call("GET "+place, "").want(http.StatusOK).body, "600 habitants"), shown)
		}
		s.call("GET "+path, "").want(status)
		equal(t, "the card's count", s.Card("a").ArticleCount, count)
		// The stream itself waits for the transactions of other tests on the same server.
		var last string
		s.Must(s.DB.Pool().QueryRow(t.Context(),
			`SELECT action FROM changes WHERE article_id = $1 AND NOT regrouped ORDER BY id DESC LIMIT 1`, article.ID).Scan(&last))
		equal(t, "what mirrors hear", last, change)
	}

	s.call("PATCH "+path, `{"hidden": true}`).want(http.StatusOK)
	_, err := s.DB.Pool().Exec(t.Context(), `UPDATE feeds SET settled = NULL, etag = '', last_modified = ''`)
	s.Must(err)
	s.Refresh("a", press.PartFeeds)
	s.Must(s.Worker.GroupStories(t.Context()))
	wantShown(false, http.StatusNotFound, 1, "withdrawn")

	s.call("PATCH "+path, `{"hidden": false}`).want(http.StatusOK)
	s.Must(s.Worker.GroupStories(t.Context()))
	wantShown(true, http.StatusOK, 2, "added")
	s.call("PATCH /v1/articles/999", `{"hidden": true}`).want(http.StatusNotFound)
}
