package web

import (
	"fmt"
	"net/http"
	"net/url"
	"strconv"

	"github.com/kiosque/kiosque/internal/news"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/newsdb"
)

type storyView struct {
	news.Story
	Headline   news.CoveredArticle
	Comparison comparisonView
}

func (s *site) story(r *http.Request) (storyView, error) {
	id, err := strconv.ParseInt(r.PathValue("id"), 10, 64)
	if err != nil {
		return storyView{}, press.ErrNotFound
	}
	story, err := newsdb.Story(r.Context(), s.Store, id)
	switch {
	case err != nil:
		return storyView{}, err
	case story.Hidden:
		return storyView{}, press.ErrNotFound
	case story.ID != id:
		return storyView{}, movedTo(r, fmt.Sprint("/stories/", story.ID))
	}
	lead, _ := strconv.ParseInt(r.URL.Query().Get("lead"), 10, 64) // with none, the story keeps its own
	led := story.LedBy(lead)
	return storyView{led, leadOf(led), comparisonOf(story.Comparison, url.Values{"story": {fmt.Sprint(id)}})}, nil
}

// leadOf returns a story's lead article, with its byline.
func leadOf(story news.Story) news.CoveredArticle {
	if covered := story.Cover([]press.Article{story.Lead}); len(covered) > 0 {
		return covered[0]
	}
	// It joined the story after the outlets were counted.
	return news.CoveredArticle{Article: story.Lead, MediaName: story.Lead.Media}
}
