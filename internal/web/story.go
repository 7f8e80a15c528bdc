package web

import (
	"fmt"
	"net/http"
	"strconv"

	"github.com/kiosque/kiosque/internal/news"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/newsdb"
)

type storyView struct {
	news.StoryCoverage
	Headline news.CoveredArticle
	Names    map[string]string // of the outlets, by slug
}

func (s *site) story(r *http.Request) (storyView, error) {
	id, err := strconv.ParseInt(r.PathValue("id"), 10, 64)
	if err != nil {
		return storyView{}, press.ErrNotFound
	}
	story, err := newsdb.Story(r.Context(), s.Store, id)
	if err != nil {
		return storyView{}, err
	}
	if story.ID != id {
		return storyView{}, moved(fmt.Sprint("/stories/", story.ID))
	}
	view := storyView{StoryCoverage: story, Headline: leadOf(story.Story), Names: map[string]string{}}
	for _, outlet := range story.Outlets {
		view.Names[outlet.Media] = outlet.Name
	}
	return view, nil
}

// leadOf returns a story's lead article, with its byline.
func leadOf(story news.Story) news.CoveredArticle {
	if covered := story.Cover([]press.Article{story.Lead}); len(covered) > 0 {
		return covered[0]
	}
	// It joined the story after the outlets were counted.
	return news.CoveredArticle{Article: story.Lead, MediaName: story.Lead.Media}
}
