package web

import (
	"time"

	"github.com/kiosque/kiosque/internal/store/newsdb"
)

const (
	chartDays   = 30
	chartHeight = 100.0
)

// chart is an outlet's output, as bars in a box that is one unit wide for each day.
type chart struct {
	Bars        []bar
	From, To    time.Time
	Total, Peak int
	Height      float64
	AnyPartial  bool
}

type bar struct {
	newsdb.DayOutput
	Top, Height float64
}

func chartOf(days []newsdb.DayOutput) chart {
	c := chart{Height: chartHeight}
	for i, day := range days {
		if i == 0 {
			c.From = day.Day.Time
		}
		c.To, c.Total, c.Peak = day.Day.Time, c.Total+day.Articles, max(c.Peak, day.Articles)
		c.AnyPartial = c.AnyPartial || day.Partial
	}
	for _, day := range days {
		height := chartHeight * float64(day.Articles) / float64(max(c.Peak, 1))
		c.Bars = append(c.Bars, bar{day, chartHeight - height, height})
	}
	return c
}
