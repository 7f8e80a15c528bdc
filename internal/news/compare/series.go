package compare

import (
	"cmp"
	"slices"
	"time"

	"github.com/kiosque/kiosque/internal/news"
	"github.com/kiosque/kiosque/internal/press"
)

// Output is what one outlet published, by day in Paris, which is written as 2026-01-31.
type Output struct {
	Media, Name string
	FinalOwner  *press.FinalOwner
	// Articles counts those on the subject, and Total all of them.
	Articles, Total map[string]int
}

// Series adds up outlets' output on each day of a period, by outlet or by owner. It needs the outlets
// with no article on the subject too, since they count in their owners' totals.
func Series(by news.SeriesBy, period news.Period, outputs []Output, gaps []news.Gap) news.Series {
	series := news.Series{By: by, Days: []string{}, Lines: []news.SeriesLine{}}
	days := daysOf(period)
	for _, day := range days {
		series.Days = append(series.Days, day.Since.Format(time.DateOnly))
	}
	gapsOf := map[string][]news.Gap{}
	for _, gap := range gaps {
		gapsOf[gap.Media] = append(gapsOf[gap.Media], gap)
	}
	for _, members := range groupBy(outputs, func(o Output) press.Text { slug, _ := o.line(by); return slug }) {
		if !slices.ContainsFunc(members, func(o Output) bool { return len(o.Articles) > 0 }) {
			continue
		}
		line := lineOf(members, days, gapsOf)
		line.Slug, line.Name = members[0].line(by)
		series.Lines = append(series.Lines, line)
	}
	slices.SortStableFunc(series.Lines, func(a, b news.SeriesLine) int {
		return cmp.Or(falseFirst(a.Name == "", b.Name == ""), cmp.Compare(b.Articles, a.Articles))
	})
	return series
}

// line says in which line of a series an outlet counts.
func (o Output) line(by news.SeriesBy) (slug, name press.Text) {
	if by == news.ByOwner {
		return ownerSlug(o.FinalOwner), ownerName(o.FinalOwner)
	}
	return press.Text(o.Media), press.Text(o.Name)
}

func lineOf(members []Output, days []news.Period, gapsOf map[string][]news.Gap) news.SeriesLine {
	var line news.SeriesLine
	for _, member := range members {
		line.Media = append(line.Media, member.Media)
	}
	for _, day := range days {
		point := news.SeriesPoint{Day: day.Since.Format(time.DateOnly)}
		for _, member := range members {
			point.Portion = add(point.Portion, member.Articles[point.Day], member.Total[point.Day])
			point.Incomplete = point.Incomplete || slices.ContainsFunc(gapsOf[member.Media], func(gap news.Gap) bool { return gap.Touches(day) })
		}
		line.Portion, line.Points = add(line.Portion, point.Articles, point.Total), append(line.Points, point)
	}
	return line
}

func add(t news.Portion, articles, total int) news.Portion {
	// The two are counted one after the other, and an article may go in between.
	t.Articles, t.Total = t.Articles+articles, t.Total+max(total, articles)
	if t.Total > 0 {
		t.Share = new(float64(t.Articles) / float64(t.Total))
	}
	return t
}

// Midnight returns when a day starts in Paris: that of an instant, or one some days later.
func Midnight(t time.Time, daysLater int) time.Time {
	year, month, day := t.In(press.Paris).Date()
	return time.Date(year, month, day+daysLater, 0, 0, 0, 0, press.Paris)
}

func daysOf(period news.Period) []news.Period {
	var days []news.Period
	for start := Midnight(period.Since.Time, 0); !period.Until.IsZero() && start.Before(period.Until.Time); start = Midnight(start, 1) {
		days = append(days, news.Period{Since: press.Time{Time: start}, Until: press.Time{Time: Midnight(start, 1)}})
	}
	return days
}
