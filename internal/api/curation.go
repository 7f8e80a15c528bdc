package api

import (
	"context"
	"net/http"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/news"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/newsdb"
)

// curationRoutes let editors choose how stories, subjects and articles are shown.
func (s *server) curationRoutes() {
	const tag = "Editing stories"
	route(s, forEditors("edit-story", http.MethodPatch, "/v1/stories/{id}", tag, "Retitle, pin or hide a story"),
		func(ctx context.Context, in *idBody[editor.StoryEdit]) (news.StoryCoverage, error) {
			return s.storyAfter(ctx, in.ID, editorOf(ctx).EditStory(ctx, in.ID, in.Body))
		})
	route(s, forEditors("rename-subject", http.MethodPatch, "/v1/subjects/{id}", tag, "Rename a subject"),
		func(ctx context.Context, in *idBody[SubjectName]) (news.SubjectStories, error) {
			return s.subjectAfter(ctx, in.ID, editorOf(ctx).RenameSubject(ctx, in.ID, in.Body.Name, in.Body.Reason))
		})
	route(s, forEditors("merge-subject", http.MethodPost, "/v1/subjects/{id}/merge", tag, "Fold a subject into another"),
		func(ctx context.Context, in *idBody[SubjectMerge]) (news.SubjectStories, error) {
			return s.subjectAfter(ctx, in.Body.Into, editorOf(ctx).MergeSubjects(ctx, in.ID, in.Body.Into, in.Body.Reason))
		})
	split := forEditors("split-subject", http.MethodPost, "/v1/subjects/{id}/split", tag, "Move stories and articles to a new subject")
	split.DefaultStatus, split.Description = http.StatusCreated, "Only an editor's merge joins the two again."
	register(s, split, s.splitSubject)
	route(s, forEditors("hide-article", http.MethodPatch, "/v1/articles/{id}", tag, "Hide an article, or show it again"), s.hideArticle)
}

// SubjectName is an editor's name for a subject.
type SubjectName struct {
	Name   string `json:"name" example:"Pont de Valmore" doc:"Empty gives the subject back the name that its articles suggest."`
	Reason string `json:"reason,omitempty"`
}

// SubjectMerge names the subject that takes another in.
type SubjectMerge struct {
	Into   int64  `json:"into" example:"298"`
	Reason string `json:"reason,omitempty"`
}

// SubjectSplit names what leaves a subject.
type SubjectSplit struct {
	editor.SubjectParts
	Reason string `json:"reason,omitempty"`
}

func (s *server) splitSubject(ctx context.Context, in *idBody[SubjectSplit]) (*located[news.SubjectStories], error) {
	id, err := editorOf(ctx).SplitSubject(ctx, in.ID, in.Body.SubjectParts, in.Body.Reason)
	subject, err := s.subjectAfter(ctx, id, err)
	return &located[news.SubjectStories]{Status: http.StatusCreated, Location: subjectPath(id), Body: subject}, err
}

// subjectAfter answers a write with the subject as it now is.
func (s *server) subjectAfter(ctx context.Context, id int64, err error) (news.SubjectStories, error) {
	if err != nil {
		return news.SubjectStories{}, err
	}
	return newsdb.Subject(ctx, s.Store, id)
}

// ArticleEdit hides an article, or shows it again.
type ArticleEdit struct {
	Hidden bool   `json:"hidden" doc:"A hidden article is in no public list, count, feed or search, and mirrors see it withdrawn."`
	Reason string `json:"reason,omitempty"`
}

// EditedArticle is an article as an editor left it.
type EditedArticle struct {
	press.Article
	Hidden bool `json:"hidden"`
}

func (s *server) hideArticle(ctx context.Context, in *idBody[ArticleEdit]) (EditedArticle, error) {
	if err := editorOf(ctx).SetArticleHidden(ctx, in.ID, in.Body.Hidden, in.Body.Reason); err != nil {
		return EditedArticle{}, err
	}
	article, err := store.Article(ctx, s.Store, in.ID, store.WithHidden)
	return EditedArticle{Article: article, Hidden: in.Body.Hidden}, err
}
