package press

import "time"

// How long a feed must carry nothing new to count as silent, and how long a gap stays of interest.
const (
	SilentAfter = 14 * Day
	GapShownFor = 7 * Day
)

// FeedProblem is what is wrong with a feed.
type FeedProblem string

// The problems, gravest first.
const (
	ProblemBroken  FeedProblem = "broken"
	ProblemStopped FeedProblem = "stopped" // by its publisher, or by a rule
	ProblemSilent  FeedProblem = "silent"
	ProblemGap     FeedProblem = "gap"
)

// Problem returns what an editor should know of a feed, or "" if all is well.
func (f FeedHealth) Problem(now time.Time) FeedProblem {
	switch {
	case f.State == FeedFailing, f.State == FeedGone:
		return ProblemBroken
	case f.State == FeedRefused, f.State == FeedWithheld:
		return ProblemStopped
	case f.State != FeedOK:
		return ""
	case now.Sub(f.NewestItemAt.Time) > SilentAfter:
		return ProblemSilent
	case now.Sub(f.GapAt.Time) < GapShownFor && !f.GapDismissed:
		return ProblemGap
	default:
		return ""
	}
}

// OutletSummary is the part of a card that is cheap enough to read for every outlet at once.
type OutletSummary struct {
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
