package web

import (
	"fmt"
	"net/http"
	"net/url"
	"strconv"

	"github.com/kiosque/kiosque/internal/news"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/newsdb"
)

type subjectView struct {
	news.Subject
	Stories    []subjectStory
	Chart      seriesChart
	Comparison comparisonView
}

type subjectStory struct {
	news.Story
	Headline news.CoveredArticle
}

func (s *site) subject(r *http.Request) (subjectView, error) {
	id, err := strconv.ParseInt(r.PathValue("id"), 10, 64)
	if err != nil {
		return subjectView{}, press.ErrNotFound
	}
	subject, err := newsdb.SubjectCoverage(r.Context(), s.Store, id)
	if err != nil {
		return subjectView{}, err
	}
	if subject.ID != id {
		return subjectView{}, movedTo(r, fmt.Sprint("/subjects/", subject.ID))
	}
	filter := url.Values{"subject": {fmt.Sprint(id)}}
	view := subjectView{Subject: subject.Subject, Comparison: comparisonOf(subject.Comparison, filter)}
	for _, story := range subject.Stories {
		view.Stories = append(view.Stories, subjectStory{story, leadOf(story)})
	}
	view.Chart, err = s.seriesChart(r, store.ArticleQuery{Subject: id}, filter)
	return view, err
}
