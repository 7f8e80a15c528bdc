package crawl

import (
	"errors"
	"time"

	"github.com/kiosque/kiosque/internal/press"
)

// Feed is what a poll needs to know of a feed.
type Feed struct {
	ID           int64
	URL          string
	ETag         string
	LastModified string
	LastFullAt   time.Time // last answer that carried the document
	MovedTo      string    // where permanent redirects led on the last MovedCount polls
	MovedCount   int
	// VouchedHost is on another site than URL, and has shown that it serves this feed (R8).
	VouchedHost string
	Interval    time.Duration // a shorter one that the publisher agreed to, or 0
	Completes   bool          // it is a sitemap that is read beside the outlet's feeds
	CatchUp     *CatchUp
}

// IntervalUnder returns the time between two of the feed's polls.
func (f Feed) IntervalUnder(conduct press.Conduct) time.Duration {
	if f.Interval > 0 {
		return min(f.Interval, conduct.FeedInterval)
	}
	return conduct.FeedInterval
}

// Item is an entry of a feed, as clean values.
type Item struct {
	GUID, Title, Link  string
	Published          time.Time
	Image, Description string
	Fingerprint        Fingerprint
	Skipped            bool // it is settled, and has no other field than its fingerprint
}

// Poll is a feed's successful answer.
type Poll struct {
	// Feed carries the validators, address and move count to store.
	Feed        Feed
	NotModified bool
	Title       string
	SiteURL     string
	Items       []Item `json:"-"`
	Warnings    []string
	Next        string // the feed's page of older items, if it has one
	ReadAt      time.Time
	// MustProveItself says that the document came from another site, and counts only if it carries an article that we hold.
	MustProveItself bool
}

// ErrStranger says that a feed's address leads to another site's feed.
var ErrStranger = errors.New("it carries none of the outlet's articles")

// CatchUp is a poll that shared no item with what we hold, and has gone on to the feed's older
// pages. It is stored between two pages, so that it can wait for the site's turn.
type CatchUp struct {
	Poll      Poll // of the first page, to record at the end
	StartedAt time.Time
	Next      string
	Pages     int // older pages read so far
	Added     int
}
