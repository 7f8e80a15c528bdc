package crawl

import (
	"time"

	"github.com/kiosque/kiosque/internal/press"
)

// Task is a piece of due work on a site.
type Task struct {
	ID     int64
	Kind   press.Kind
	Site   string
	URL    string
	Outlet press.Outlet
	// UrgentSince is when an editor asked for it, or zero for routine work.
	UrgentSince time.Time
	DoneAt      time.Time // when it last ran to its end, or zero
	Attempts    int       // transient failures in a row
	Trail       Trail
	Last        bool // the site had no other selected task due

	Feed       Feed       // for KindFeed and KindSitemap
	KnownItems KnownItems // for KindFeed

	// For KindPreview.
	ArticleID   int64
	Title       string
	Gaps        Gaps
	FirstSeenAt time.Time
	// BeforeRestore says that the article may be older than the last restore from a backup. The
	// visits made after that backup are lost, so its page may have had its one request (R2).
	BeforeRestore bool
}

// Result is how a task ended, and when it is next due.
type Result struct {
	Outcome     press.Outcome
	Rule        press.Rule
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
	Also   []press.Kind
	// DueBy leaves out routine work that falls due again after that time, so that a
	// one-off run ends however short the intervals are.
	DueBy time.Time
}

// Claim reserves a site for one pass. Generation tells it from the site's earlier and later claims.
type Claim struct {
	Site       string
	Generation int64
	Failures   int // failed requests in a row, carried over from a pass that stopped with work left (P5)
}
