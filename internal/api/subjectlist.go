package api

import (
	"context"
	"fmt"
	"net/http"

	"github.com/kiosque/kiosque/internal/news"
	"github.com/kiosque/kiosque/internal/store/newsdb"
)

func (s *server) subjectListRoutes() {
	list := read("list-subjects", "/v1/subjects", "Stories", "List subjects, those with the most outlets lately first")
	list.Description = "The filters select subjects that have such an article, by default in the last 72 hours. " +
		"A subject is listed once it has two outlets and two parts, be they stories or lone articles."
	route(s, list, s.listSubjects)
	register(s, redirecting(read("get-subject", "/v1/subjects/{id}", "Stories", "Compare the coverage of a subject, and list its stories")), s.getSubject)
}

func (s *server) listSubjects(ctx context.Context, in *articlesQuery) (List[news.Subject], error) {
	with, err := s.articleQuery(ctx, in.ArticleFilter)
	if err != nil {
		return List[news.Subject]{}, err
	}
	placeOf := func(subject news.Subject) newsdb.StoryCursor {
		return newsdb.StoryCursor{Outlets: subject.Period.OutletCount, Articles: subject.Period.ArticleCount, ID: subject.ID}
	}
	return paged(in.Paging, placeOf, func(after newsdb.StoryCursor, limit int) ([]news.Subject, error) {
		return newsdb.Subjects(ctx, s.Store, newsdb.SubjectQuery{With: with, After: after, Limit: limit})
	})
}

func subjectPath(id int64) string { return fmt.Sprint("/v1/subjects/", id) }

func (s *server) getSubject(ctx context.Context, in *IDPath) (*located[news.SubjectCoverage], error) {
	subject, err := newsdb.SubjectCoverage(ctx, s.Store, in.ID)
	answer := &located[news.SubjectCoverage]{Status: http.StatusOK, Body: subject}
	if subject.ID != in.ID {
		answer.Status, answer.Location = http.StatusMovedPermanently, subjectPath(subject.ID)
	}
	return answer, err
}
