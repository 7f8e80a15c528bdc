package news

import "github.com/kiosque/kiosque/internal/press"

// Comparison sets outlets side by side. All that it says is true of the articles that it compared.
type Comparison struct {
	ArticleCount  int          `json:"article_count" example:"5" doc:"How many articles were compared: all of them, unless partial is true."`
	Partial       bool         `json:"partial" doc:"There are over 5,000 articles, and only the newest 5,000 were compared."`
	TextCount     int          `json:"text_count" example:"4" doc:"The articles, with each set of near-identical ones counted once."`
	NewsroomCount int          `json:"newsroom_count" example:"3" doc:"The outlets, less those that only have texts that another had before them."`
	First         *First       `json:"first" doc:"Null with fewer than two outlets, and when partial is true."`
	Owners        []OwnerGroup `json:"owners" nullable:"false" doc:"In the order of their first articles. The outlets with no known main owner come last."`
	SharedTexts   []SharedText `json:"shared_texts" nullable:"false" doc:"The texts that several outlets ran, oldest first."`
	Gaps          []Gap        `json:"gaps" nullable:"false" doc:"When articles may have been missed in the period, for any outlet, whether or not it has a row."`
}

// Precedence is what feeds' dates can tell of who was first.
type Precedence string

// The kinds of precedence.
const (
	FirstAlone     Precedence = "alone"
	FirstTied      Precedence = "tied"
	FirstUndecided Precedence = "undecided"
)

// First is who published first, among the articles that were seen and by the dates that feeds declare.
type First struct {
	Precedence Precedence `json:"precedence" enum:"alone,tied,undecided" doc:"tied is within one minute. undecided means that a feed gave no time, and that any of these outlets may have been first."`
	Media      []string   `json:"media" nullable:"false" doc:"The outlets' slugs."`
	At         press.Time `json:"at" doc:"The earliest listed_at."`
}

// OwnerGroup is the rows of one main owner's outlets.
type OwnerGroup struct {
	Slug    press.Text  `json:"slug" example:"groupe-sablier"`
	Name    press.Text  `json:"name" example:"Groupe Sablier" doc:"Null for the outlets with no known main owner."`
	Outlets []OutletRow `json:"outlets" nullable:"false" doc:"In the order of their first articles."`
}

// OutletRow is how one outlet covered the news.
type OutletRow struct {
	CoveringOutlet
	Headline   press.Article `json:"headline" doc:"Its latest article, passing over shared texts and live pages if it has another."`
	SameTextAs press.Text    `json:"same_text_as" doc:"The slug of the outlet that had the headline's text before it, if any."`
	CopyCount  int           `json:"copy_count" doc:"Its articles whose text another outlet had before it."`
	OwnWords   []string      `json:"own_words" nullable:"false" doc:"Up to 8 words of its titles that no other outlet's titles have, in any form."`
	// Others are its articles but the headline, newest first.
	Others []press.Article `json:"-"`
}

// SharedText is a text that several outlets ran nearly word for word, such as a wire story.
type SharedText struct {
	Title    string   `json:"title" doc:"That of its earliest article, whose outlet need not have written it."`
	Media    []string `json:"media" nullable:"false" doc:"The outlets' slugs, in order of time."`
	Articles []int64  `json:"articles" nullable:"false" doc:"Their ids, in order of time."`
}

// GapCause is why articles may be missing.
type GapCause string

// The causes of a gap.
const (
	GapNotFollowed GapCause = "not_followed"
	GapOverflow    GapCause = "overflow"
	GapFailing     GapCause = "failing"
	GapNotRead     GapCause = "not_read"
)

// Gap is a time during which an outlet may have published articles that were not seen.
type Gap struct {
	Media string     `json:"media" doc:"The outlet's slug." example:"courrier-du-levant"`
	Name  string     `json:"name" example:"Le Courrier du Levant"`
	Cause GapCause   `json:"cause" enum:"not_followed,overflow,failing,not_read" doc:"not_followed: before its first reading. overflow: a reading of a feed did not reach back to the one before. failing: a feed cannot be read. not_read: none of its feeds is being read."`
	Since press.Time `json:"since" doc:"Null if it has no start."`
	Until press.Time `json:"until" doc:"Null if it goes on."`
}

// Period is a span of time. A zero bound is no bound.
type Period struct{ Since, Until press.Time }

// Touches reports whether any of a gap lies in a period.
func (g Gap) Touches(p Period) bool {
	return (g.Until.IsZero() || g.Until.After(p.Since.Time)) && (p.Until.IsZero() || g.Since.Before(p.Until.Time))
}
