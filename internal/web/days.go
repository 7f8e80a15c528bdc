package web

import (
	"cmp"
	"net/http"
	"time"

	"github.com/kiosque/kiosque/internal/news"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/newsdb"
)

const (
	storiesPerDay     = 100
	subjectsPerDay    = 40
	storiesPerSubject = 3
)

// day is the day in Paris that a list shows, with the way to its neighbours.
type day struct {
	Start, end time.Time
	// These are days as an address gives them. Earlier and Later are the nearest that have articles, or "".
	This, Earlier, Later string
}

func dayName(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.In(press.Paris).Format(time.DateOnly)
}

// dayOf returns the day that a request names, or else today.
func (s *site) dayOf(r *http.Request) (day, error) {
	name := cmp.Or(r.URL.Query().Get("day"), dayName(s.Store.Now()))
	start, err := midnight(name, 0)
	if err != nil {
		return day{}, err
	}
	d := day{Start: start, end: start.AddDate(0, 0, 1), This: name}
	before, after, err := newsdb.ArticlesAround(r.Context(), s.Store, d.Start, d.end)
	d.Earlier, d.Later = dayName(before), dayName(after)
	return d, err
}

type storiesView struct {
	Day     day
	Stories []teaser
	More    bool // the day has more stories than are shown
}

func (s *site) storiesOfDay(r *http.Request) (storiesView, error) {
	day, err := s.dayOf(r)
	if err != nil {
		return storiesView{}, err
	}
	stories, err := newsdb.StoriesDuring(r.Context(), s.Store, day.Start, day.end, storiesPerDay+1)
	view := storiesView{Day: day, More: len(stories) > storiesPerDay}
	for _, story := range stories[:min(len(stories), storiesPerDay)] {
		view.Stories = append(view.Stories, tease(news.FrontStory{Story: story}))
	}
	return view, err
}

type subjectsView struct {
	Day      day
	Subjects []news.Subject
	Stories  map[int64][]teaser // the day's most covered, by subject
	More     bool               // the day has more subjects than are shown
}

func (s *site) subjectsOfDay(r *http.Request) (subjectsView, error) {
	day, err := s.dayOf(r)
	if err != nil {
		return subjectsView{}, err
	}
	subjects, err := newsdb.Subjects(r.Context(), s.Store, newsdb.SubjectQuery{
		With: store.ArticleQuery{Since: day.Start, Until: day.end}, Limit: subjectsPerDay + 1,
	})
	if err != nil {
		return subjectsView{}, err
	}
	view := subjectsView{
		Day: day, Subjects: subjects[:min(len(subjects), subjectsPerDay)], More: len(subjects) > subjectsPerDay, Stories: map[int64][]teaser{},
	}
	stories, err := newsdb.StoriesDuring(r.Context(), s.Store, day.Start, day.end, storiesPerDay)
	for _, story := range stories {
		if subject := story.Subject; subject != nil && len(view.Stories[subject.ID]) < storiesPerSubject {
			view.Stories[subject.ID] = append(view.Stories[subject.ID], tease(news.FrontStory{Story: story}))
		}
	}
	return view, err
}
