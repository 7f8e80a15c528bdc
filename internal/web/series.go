package web

import (
	"cmp"
	"maps"
	"net/http"
	"net/url"
	"time"

	"github.com/kiosque/kiosque/internal/news"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/newsdb"
)

const (
	maxChartLines = 20
	// maxLabelledDays is how many bars leave room for their figures on a phone.
	maxLabelledDays = 8
	// tallestBar is a percentage of a line's height, which leaves room for a figure above it.
	tallestBar = 66.0
)

// seriesChart is a line of bars for each outlet or owner, all to one scale. Positions are percentages.
type seriesChart struct {
	By                        news.SeriesBy
	AsShare                   bool
	Days                      []time.Time
	From, To                  time.Time
	Lines                     []chartLine
	MoreLines                 int
	Peak, DayWidth, BarWidth  float64
	Labelled, Earlier, HasGap bool
	Divisions, Measures       []choice
	CSV                       string
}

type chartLine struct {
	news.SeriesLine
	Percent float64
	Bars    []chartBar
}

type chartBar struct {
	news.SeriesPoint
	Value                              float64 // articles, or a percentage
	Left, BarLeft, Middle, Top, Height float64
}

// choice is one of the links of a switch.
type choice struct {
	Label, Address string
	Current        bool
}

// seriesChart draws a query's articles as the request asks. search is the parameters that select them.
func (s *site) seriesChart(r *http.Request, query store.ArticleQuery, search url.Values) (seriesChart, error) {
	by, measure := news.SeriesBy(cmp.Or(r.URL.Query().Get("by"), "outlet")), cmp.Or(r.URL.Query().Get("measure"), "count")
	if (by != news.ByOutlet && by != news.ByOwner) || (measure != "count" && measure != "share") {
		return seriesChart{}, press.Invalidf("there is no chart of the %s by %s", measure, by)
	}
	series, err := newsdb.Series(r.Context(), s.Store, query, by, news.DefaultSeriesDays)
	if err != nil || len(series.Lines) == 0 {
		return seriesChart{}, err
	}
	chart, err := drawSeries(series, measure == "share")
	option := func(parameter, value, current string) choice {
		return choice{"series." + value, searchWith(r, parameter, value) + "#series", value == current}
	}
	chart.Divisions = []choice{option("by", "outlet", string(by)), option("by", "owner", string(by))}
	chart.Measures = []choice{option("measure", "count", measure), option("measure", "share", measure)}

	download := maps.Clone(search)
	download.Del("from")
	download.Del("to")
	download.Set("by", string(by))
	download.Set("since", series.Days[0])
	download.Set("until", series.Days[len(series.Days)-1])
	download.Set("format", "csv")
	chart.CSV = "/v1/coverage/series?" + download.Encode()
	return chart, err
}

func drawSeries(series news.Series, asShare bool) (seriesChart, error) {
	chart := seriesChart{
		By: series.By, AsShare: asShare, Earlier: series.Earlier, MoreLines: max(len(series.Lines)-maxChartLines, 0),
		Labelled: len(series.Days) <= maxLabelledDays, DayWidth: 100 / float64(len(series.Days)),
	}
	for _, day := range series.Days {
		start, err := midnight(day, 0)
		if err != nil {
			return chart, err
		}
		chart.Days = append(chart.Days, start)
	}
	chart.From, chart.To, chart.BarWidth = chart.Days[0], chart.Days[len(chart.Days)-1], min(0.72*chart.DayWidth, 12)
	lines := series.Lines[:len(series.Lines)-chart.MoreLines]
	for _, line := range lines {
		for _, point := range line.Points {
			chart.Peak, chart.HasGap = max(chart.Peak, chart.valueOf(point.Portion)), chart.HasGap || point.Incomplete
		}
	}
	for _, line := range lines {
		drawn := chartLine{SeriesLine: line, Percent: percentOf(line.Portion)}
		for i, point := range line.Points {
			drawn.Bars = append(drawn.Bars, chart.barOf(point, i))
		}
		chart.Lines = append(chart.Lines, drawn)
	}
	return chart, nil
}

func (c seriesChart) barOf(point news.SeriesPoint, day int) chartBar {
	bar := chartBar{SeriesPoint: point, Value: c.valueOf(point.Portion), Left: float64(day) * c.DayWidth}
	bar.Middle = bar.Left + c.DayWidth/2
	bar.BarLeft = bar.Middle - c.BarWidth/2
	if bar.Value > 0 {
		const visible = 3
		bar.Height = max(tallestBar*bar.Value/c.Peak, visible)
	}
	bar.Top = 100 - bar.Height
	return bar
}

func (c seriesChart) valueOf(portion news.Portion) float64 {
	if c.AsShare {
		return percentOf(portion)
	}
	return float64(portion.Articles)
}

func percentOf(portion news.Portion) float64 {
	return 100 * float64(portion.Articles) / float64(max(portion.Total, 1))
}
