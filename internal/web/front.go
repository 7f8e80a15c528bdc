package web

import (
	"context"
	"net/http"
	"slices"
	"time"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
)

const (
	frontStories  = 13 // one at the top, then pairs
	frontArticles = 15
	otherAngles   = 3  // other outlets' headlines under a story's
	anglesAmong   = 30 // the story's newest articles, which those are chosen from
)

type frontView struct {
	Today   time.Time
	Stories []teaser
	Latest  []press.CoveredArticle
}

// teaser is a story on the front page.
type teaser struct {
	press.Story
	Headline press.CoveredArticle
	Others   []press.CoveredArticle
	Pictured press.CoveredArticle // the article whose image is shown, if any has one
}

func (s *site) front(r *http.Request) (frontView, error) {
	ctx, view := r.Context(), frontView{Today: s.Store.Now()}
	stories, err := s.Store.Stories(ctx, store.StoryQuery{
		With: store.ArticleQuery{Since: view.Today.Add(-press.Day)}, MinOutlets: 2, Limit: frontStories,
	})
	if err != nil {
		return view, err
	}
	for _, story := range stories {
		teaser, err := s.tease(ctx, story)
		if err != nil {
			return view, err
		}
		view.Stories = append(view.Stories, teaser)
	}
	view.Latest, err = s.Store.ArticlesWithBylines(ctx, store.ArticleQuery{Limit: frontArticles})
	return view, err
}

func (s *site) tease(ctx context.Context, story press.Story) (teaser, error) {
	articles, err := s.Store.Articles(ctx, store.ArticleQuery{Story: story.ID, Limit: anglesAmong})
	t := teaser{Story: story, Headline: leadOf(story)}
	t.Pictured = t.Headline
	shown := map[string]bool{story.Lead.Media: true}
	for _, article := range slices.Backward(story.Cover(articles)) {
		if shown[article.Media] || len(t.Others) == otherAngles {
			continue
		}
		shown[article.Media], t.Others = true, append(t.Others, article)
		if t.Pictured.Image == "" {
			t.Pictured = article
		}
	}
	return t, err
}
