package desk

import (
	"fmt"
	"html/template"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/carddb"
)

// doubt is a doubtful reading, with the path under which its verdicts are sent.
type doubt struct {
	press.DoubtfulReading
	Path string
	// Place is the query that leads back to the same page of the list.
	Place template.URL
}

// doubts returns the readings that a query selects. A verdict leads back to the page that asked
// for them: an outlet's facts, or else the desk's first page.
func (v *visit) doubts(query carddb.ReadingQuery) ([]doubt, error) {
	base := homePath
	if query.Slug != "" {
		base = outletPath(query.Slug)
	}
	readings, err := carddb.DoubtfulReadings(v.ctx, v.Store, query)
	doubts := make([]doubt, len(readings))
	for i, reading := range readings {
		doubts[i] = doubt{reading, fmt.Sprintf("%s/readings/%d", base, reading.ID), v.place()}
	}
	return doubts, err
}

func judgeReading(key string, state press.ReadingState) handler {
	return func(v *visit) error {
		judge := func(input) error { return v.editor.JudgeReading(v.ctx, v.id(), state, "") }
		if slug := v.r.PathValue("slug"); slug != "" {
			return v.change(form{Key: key, Back: outletPath(slug) + "/facts"}, judge)
		}
		return v.dismiss(key, judge)
	}
}
