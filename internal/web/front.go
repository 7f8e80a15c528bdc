package web

import (
	"context"
	"net/http"
	"slices"
	"time"

	"github.com/kiosque/kiosque/internal/news"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/newsdb"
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
	Latest  []news.CoveredArticle
}

// teaser is a story on the front page.
type teaser struct {
	news.Story
	Headline news.CoveredArticle
	Others   []news.CoveredArticle
	Pictured news.CoveredArticle // the article whose image is shown, if any has one
}

func (s *site) front(r *http.Request) (frontView, error) {
	ctx, view := r.Context(), frontView{Today: s.Store.Now()}
	stories, err := newsdb.Stories(ctx, s.Store, newsdb.StoryQuery{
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
	view.Latest, err = newsdb.ArticlesWithOwners(ctx, s.Store, store.ArticleQuery{Limit: frontArticles})
	return view, err
}

func (s *site) tease(ctx context.Context, story news.Story) (teaser, error) {
	articles, err := store.Articles(ctx, s.Store, store.ArticleQuery{Story: story.ID, Limit: anglesAmong})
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
