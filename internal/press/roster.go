package press

import "time"

// How long a feed must bring nothing to count as silent, and how long a gap stays of interest.
const (
	SilentAfter = 14 * Day
	GapShownFor = 7 * Day
)

// Ailment is what is wrong with a feed.
type Ailment string

// The ailments, gravest first.
const (
	AilmentBroken  Ailment = "broken"
	AilmentStopped Ailment = "stopped" // by its publisher, or by a rule
	AilmentSilent  Ailment = "silent"
	AilmentGap     Ailment = "gap"
)

// Ailment returns what an editor should know of a feed, or "" if all is well.
func (f FeedHealth) Ailment(now time.Time) Ailment {
	switch {
	case f.State == FeedFailing, f.State == FeedGone:
		return AilmentBroken
	case f.State == FeedRefused, f.State == FeedWithheld:
		return AilmentStopped
	case f.State != FeedOK:
		return ""
	case now.Sub(f.LastArticleAt.Time) > SilentAfter:
		return AilmentSilent
	case now.Sub(f.GapAt.Time) < GapShownFor:
		return AilmentGap
	default:
		return ""
	}
}

// RosterEntry is the part of a card that is cheap enough to read for every outlet at once.
type RosterEntry struct {
	Slug, Name, Host string
	Aliases          []string
	CreatedAt        Time
	Status           Status
	StatusDetail     *StatusDetail
	Feeds            []FeedHealth
}

// Dispute is a fact on which sources disagree, and that no editor has settled.
type Dispute struct {
	Media        string
	Key          FactKey
	Observations []Observation
}
