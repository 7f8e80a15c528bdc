package api_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/news"
	"github.com/kiosque/kiosque/internal/news/compare"
	"github.com/kiosque/kiosque/internal/press"
)

func TestAStoryItsSubjectAndASearchAreCompared(t *testing.T) {
	t.Parallel()
	s, floodID, _ := newsService(t)
	story := get[news.StoryCoverage](s, fmt.Sprint("/v1/stories/", floodID))
	for _, path := range []string{fmt.Sprint("/v1/stories/", floodID), fmt.Sprint("/v1/subjects/", story.Subject.ID), "/v1/coverage?q=crue&limit=1"} {
		var rows []string
		for _, owner := range get[news.Coverage](s, path).Comparison.Owners {
			for _, row := range owner.Outlets {
				rows = append(rows, fmt.Sprint(owner.Name, " ", row.Media, " ", row.OwnWords))
			}
		}
		equal(t, path, strings.Join(rows, ", "), "Groupe Sablier a [habitants], Groupe Sablier c [eau boue], Fonds du Val b []")
	}
}

func TestEveryGapOfThePeriodIsTold(t *testing.T) {
	t.Parallel()
	s := newService(t)
	item := func(guid, title string) fakepress.Item {
		return fakepress.Item{GUID: guid, Title: title, Published: s.Now()}
	}
	busy, broken, steady := s.outlet("busy", item("1", "Marée")), s.outlet("broken", item("1", "Marée")), s.outlet("steady", item("1", "Marée"))
	s.Advance(time.Hour)
	s.publish("steady", steady, item("2", "Un volcan gronde"), item("1", "Marée"))
	for _, guid := range []string{"2", "3"} {
		s.Advance(time.Hour)
		s.publish("busy", busy, item(guid, "Le volcan, épisode "+guid)) // nothing in common with the reading before
		s.Advance(time.Hour)
		s.Refresh("busy", press.PartFeeds)
	}
	broken.Handle(feedPath, fakepress.Status(http.StatusInternalServerError))
	s.Refresh("broken", press.PartFeeds)
	s.outlet("late", item("1", "Marée"))

	causes := func(path string) string {
		var told []string
		for _, gap := range get[news.Coverage](s, path).Comparison.Gaps {
			told = append(told, fmt.Sprint(gap.Media, " ", gap.Cause))
		}
		return strings.Join(told, ", ")
	}
	equal(t, "gaps", causes("/v1/coverage?q=volcan"), "broken failing, busy overflow, busy overflow, late not_followed")
	equal(t, "those of one outlet", causes("/v1/coverage?q=volcan&media=steady"), "")
	s.Advance(2 * press.Day)
	equal(t, "once nothing is read", causes("/v1/coverage?q=volcan&media=steady"), "steady not_read")
}

func TestAFeedThatIsLostLeavesAGapThoughAnotherIsRead(t *testing.T) {
	t.Parallel()
	s := newService(t)
	site := s.Site()
	for _, path := range []string{feedPath, "/sport.xml"} {
		site.Handle(path, fakepress.Feed("gazette", fakepress.Item{GUID: path, Title: "Volcan " + path, Published: s.Now().Add(time.Hour)}))
	}
	s.Add("gazette", site.URL("/"), site.URL(feedPath), site.URL("/sport.xml"))
	s.Refresh("gazette", press.PartFeeds)
	site.Handle("/sport.xml", fakepress.Status(http.StatusGone))
	s.Refresh("gazette", press.PartFeeds)
	gaps := get[news.Coverage](s, "/v1/coverage?q=volcan").Comparison.Gaps
	if !slices.ContainsFunc(gaps, func(gap news.Gap) bool { return gap.Cause == news.GapFailing && gap.Until.IsZero() }) {
		t.Errorf("the gaps are %+v", gaps)
	}
}

func TestSeriesCountParisDays(t *testing.T) {
	t.Parallel()
	s := newService(t).asEditor()
	at := func(month time.Month, day, hour, minute int) time.Time {
		return time.Date(2040, month, day, hour, minute, 0, 0, press.Paris)
	}
	s.Advance(time.Until(at(time.March, 27, 12, 0)))
	s.outlet("a", // the 25th has 23 hours
		fakepress.Item{GUID: "0", Title: "Volcan ancien", Published: at(time.March, 1, 0, 0).AddDate(-2, 0, 0)},
		fakepress.Item{GUID: "1", Title: "Volcan un", Published: at(time.March, 24, 0, 10)},
		fakepress.Item{GUID: "2", Title: "Marée", Published: at(time.March, 24, 23, 59)},
		fakepress.Item{GUID: "3", Title: "Volcan deux", Published: at(time.March, 26, 0, 30)})
	s.outlet("b", fakepress.Item{GUID: "1", Title: "Marée", Published: at(time.March, 26, 9, 0)})
	for _, slug := range []string{"a", "b"} {
		s.call("PUT /v1/media/"+slug+"/facts/shareholders", `{"value": [{"name": "=Sablier", "percent": 60}]}`).want(http.StatusOK)
	}

	series := get[news.Series](s, "/v1/coverage/series?q=volcan")
	equal(t, "the days", fmt.Sprint(series.Days, series.Earlier), "[2040-03-24 2040-03-25 2040-03-26] true")
	equal(t, "lines, articles, total", [3]int{len(series.Lines), series.Lines[0].Articles, series.Lines[0].Total}, [3]int{1, 2, 3})

	file := s.call("GET /v1/coverage/series?q=volcan&by=owner&format=csv&since=2040-03-24&until=2040-03-26", "").want(http.StatusOK)
	equal(t, "the type", file.header.Get("Content-Type"), "text/csv; charset=utf-8")
	equal(t, "the file", file.body, `day,owner,media,articles,total,share,incomplete
2040-03-24,'=Sablier,a b,1,2,0.5000,true
2040-03-25,'=Sablier,a b,0,0,,true
2040-03-26,'=Sablier,a b,1,2,0.5000,true
`)
	equal(t, "no match", s.call("GET /v1/coverage/series?q=comete", "").want(http.StatusOK).body, `{"by":"outlet","days":[],"earlier":false,"lines":[]}`)
	for _, refused := range []string{"since=2030-01-01", "by=section", "format=xls"} {
		s.call("GET /v1/coverage/series?q=volcan&"+refused, "").want(http.StatusUnprocessableEntity)
	}
}

func TestAComparisonThatLeavesArticlesOutNamesNobodyFirst(t *testing.T) {
	t.Parallel()
	s := newService(t)
	s.outlet("a", fakepress.Item{GUID: "1", Title: "Le volcan gronde", Published: s.Now().Add(-time.Hour)})
	s.outlet("b", fakepress.Item{GUID: "1", Title: "Le volcan fume", Published: s.Now().Add(-2 * time.Hour)})
	_, err := s.DB.Pool().Exec(t.Context(), `
		INSERT INTO articles OVERRIDING SYSTEM VALUE
		SELECT copy.* FROM articles a, generate_series(1, $1::int) AS n,
			jsonb_populate_record(a, jsonb_build_object('id', 10 * n + a.id)) AS copy`, compare.MaxArticles/2)
	s.Must(err)
	found := get[news.Coverage](s, "/v1/coverage?q=volcan&limit=1")
	equal(t, "counted and compared", [2]int{found.ArticleCount, found.Comparison.ArticleCount}, [2]int{compare.MaxArticles + 2, compare.MaxArticles})
	equal(t, "partial", found.Comparison.Partial, true)
	equal(t, "first", found.Comparison.First, nil)
}
