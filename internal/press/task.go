package press

import "time"

// Task is a piece of due work on a site.
type Task struct {
	ID     int64
	Kind   Kind
	Site   string
	URL    string
	Outlet Outlet
	// UrgentSince is when an editor asked for it, or zero for routine work.
	UrgentSince time.Time
	DoneAt      time.Time // when it last ran its course, or zero
	Attempts    int       // transient failures in a row
	Trail       Trail
	Last        bool // the site had no other selected task due

	Feed    Feed    // for KindFeed and KindSitemap
	Settled Settled // for KindFeed

	// For KindPreview.
	ArticleID   int64
	Title       string
	Gaps        Gaps
	FirstSeenAt time.Time
}

// Outcome is how a task ended.
type Outcome string

// The outcomes of a task.
const (
	OutcomeWaiting   Outcome = "waiting"
	OutcomeRead      Outcome = "read"
	OutcomeUnchanged Outcome = "unchanged"
	OutcomeNotSent   Outcome = "not_sent"
	OutcomeRefused   Outcome = "refused"
	OutcomeFailed    Outcome = "failed"
)

// Result is how a task ended, and when it is next due.
type Result struct {
	Outcome     Outcome
	Rule        Rule
	Detail      string
	NewArticles int
	Warnings    []string      // about a feed's items
	NextAt      time.Time     // zero: not scheduled
	Period      time.Duration // the interval that gave NextAt, or 0 for a retry or a pause
	Attempts    int
	Trail       Trail
}

// Selection narrows the work that a process takes. The zero value is everything.
type Selection struct {
	Outlets []int64 // nil means every outlet
	// Urgent keeps only what a refresh asked for, plus due tasks of the kinds in Also.
	Urgent bool
	Also   []Kind
	// DueBy leaves out routine work that falls due again after that time, so that a
	// one-off run ends however short the intervals are.
	DueBy time.Time
}

// Claim is a pass's hold on a site.
type Claim struct {
	Site       string
	Generation int64
	Urgent     bool
	Failures   int // the streak that the last pass left when it yielded
}

// Describe puts an outcome in a few words, such as "not sent: rule X1".
func (o Outcome) Describe(rule Rule) string {
	words := string(o)
	if o == OutcomeNotSent {
		words = "not sent"
	}
	if rule != "" {
		words += ": rule " + string(rule)
	}
	return words
}
