package web

import (
	"net/http"
	"slices"
	"time"

	"github.com/kiosque/kiosque/internal/news"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/newsdb"
)

const (
	frontArticles = 15
	frontSubjects = 8
)

type frontView struct {
	Today    time.Time
	Stories  []teaser
	Subjects []news.Subject
	Latest   []news.CoveredArticle
}

// teaser is a story in a list.
type teaser struct {
	news.FrontStory
	Headline news.CoveredArticle
	Pictured news.CoveredArticle // the article whose image is shown, if any has one
}

func (s *site) front(r *http.Request) (frontView, error) {
	ctx, view := r.Context(), frontView{Today: s.Store.Now()}
	stories, err := newsdb.Front(ctx, s.Store)
	if err != nil {
		return view, err
	}
	for _, story := range stories {
		view.Stories = append(view.Stories, tease(story))
	}
	subjects, err := newsdb.Subjects(ctx, s.Store, newsdb.SubjectQuery{
		With: store.ArticleQuery{Since: view.Today.Add(-press.Day)}, Limit: frontSubjects,
	})
	if err != nil {
		return view, err
	}
	view.Subjects = slices.DeleteFunc(subjects, func(subject news.Subject) bool { return subject.Borrowed })
	view.Latest, err = newsdb.ArticlesWithOwners(ctx, s.Store, store.ArticleQuery{Limit: frontArticles})
	return view, err
}

func tease(story news.FrontStory) teaser {
	t := teaser{FrontStory: story, Headline: leadOf(story.Story)}
	t.Pictured = t.Headline
	for _, other := range story.Headlines {
		if t.Pictured.Image == "" {
			t.Pictured = other
		}
	}
	return t
}
