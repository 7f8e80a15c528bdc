package desk

import (
	"fmt"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/carddb"
)

// doubt is a doubtful reading, with the path under which its verdicts are sent.
type doubt struct {
	press.DoubtfulReading
	Path string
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
		doubts[i] = doubt{reading, fmt.Sprintf("%s/readings/%d", base, reading.ID)}
	}
	return doubts, err
}

func judgeReading(key string, state press.ReadingState) handler {
	return func(v *visit) error {
		back := homePath
		if slug := v.r.PathValue("slug"); slug != "" {
			back = outletPath(slug) + "/facts"
		}
		return v.change(form{Key: key, Back: back}, func(input) error { return v.editor.JudgeReading(v.ctx, v.id(), state, "") })
	}
}
