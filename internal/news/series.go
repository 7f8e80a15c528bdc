package news

import "github.com/kiosque/kiosque/internal/press"

// SeriesBy is what each line of a series stands for.
type SeriesBy string

// The ways to divide a series.
const (
	ByOutlet SeriesBy = "outlet"
	ByOwner  SeriesBy = "owner"
)

// The lengths of a series, in days.
const (
	DefaultSeriesDays = 92
	MaxSeriesDays     = 366
)

// Series counts articles by day in Paris.
type Series struct {
	By      SeriesBy     `json:"by" enum:"outlet,owner"`
	Days    []string     `json:"days" nullable:"false" doc:"Days in Paris, from the first article's to the last one's." example:"[\"2026-01-31\"]"`
	Earlier bool         `json:"earlier" doc:"There are articles before these days. Give since to have them."`
	Lines   []SeriesLine `json:"lines" nullable:"false" doc:"Those with the most articles first. One with none has no line, though it may have covered the subject."`
}

// SeriesLine is the articles of one outlet, or of one main owner's outlets.
type SeriesLine struct {
	Slug  press.Text `json:"slug" example:"courrier-du-levant" doc:"The outlet's or the owner's."`
	Name  press.Text `json:"name" example:"Le Courrier du Levant" doc:"Null for the outlets with no known main owner."`
	Media []string   `json:"media" nullable:"false" doc:"The slugs of the outlets that are counted. An owner's include those with no article on the subject."`
	Portion
	Points []SeriesPoint `json:"points" nullable:"false" doc:"One for each day."`
}

// SeriesPoint is one day of a line.
type SeriesPoint struct {
	Day string `json:"day" format:"date"`
	Portion
	Incomplete bool `json:"incomplete" doc:"A feed had a gap that day, so articles may be missing."`
}

// Portion is the articles on a subject, beside all those of the same outlets and days.
type Portion struct {
	Articles int      `json:"articles" example:"3"`
	Total    int      `json:"total" example:"60" doc:"All the articles that were seen, on any subject."`
	Share    *float64 `json:"share" example:"0.05" doc:"articles divided by total. Null if total is 0."`
}
