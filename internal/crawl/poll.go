package crawl

import (
	"errors"
	"time"

	"github.com/kiosque/kiosque/internal/press"
)

// Feed is what a poll needs to know of a feed.
type Feed struct {
	ID           int64     `json:"id"`
	URL          string    `json:"url"`
	Title        string    `json:"-"`
	ETag         string    `json:"etag"`
	LastModified string    `json:"last_modified"`
	LastFullAt   time.Time `json:"last_full_at"` // last answer that carried the document
	NewestItemAt time.Time `json:"-"`            // the date of the newest item that it has shown
	MovedTo      string    `json:"moved_to"`     // where permanent redirects led on the last MovedCount polls
	MovedCount   int       `json:"moved_count"`
	// VouchedHost is on another site than URL, and has shown that it serves this feed (R8).
	VouchedHost string        `json:"vouched_host"`
	Interval    time.Duration `json:"interval"`  // a shorter one that the publisher agreed to, or 0
	Completes   bool          `json:"completes"` // it is a sitemap that is read beside the outlet's feeds
	CatchUp     *CatchUp      `json:"-"`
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
	Skipped            bool // it is one of the KnownItems, so only its fingerprint is set
}

// Poll is a feed's successful answer.
type Poll struct {
	// Feed carries the validators, address and move count to store.
	Feed         Feed      `json:"feed"`
	NotModified  bool      `json:"not_modified"`
	Title        string    `json:"title"`
	SiteURL      string    `json:"site_url"`
	Items        []Item    `json:"-"`
	Warnings     []string  `json:"warnings"`
	Next         string    `json:"next"` // the feed's page of older items, if it has one
	ReadAt       time.Time `json:"read_at"`
	NewestItemAt time.Time `json:"newest_item_at"` // known once the items are stored
	// MustProveItself says that the document came from another site, and counts only if it carries an article that we hold.
	MustProveItself bool `json:"must_prove_itself"`
}

// ErrStranger says that a feed's address leads to another site's feed.
var ErrStranger = errors.New("it carries none of the outlet's articles")

// CatchUp is a poll that shared no item with what we hold, and has gone on to the feed's older
// pages. It is stored between two pages, so that it can wait for the site's turn.
type CatchUp struct {
	Poll      Poll      `json:"poll"` // of the first page, to record at the end
	StartedAt time.Time `json:"started_at"`
	Next      string    `json:"next"`
	Pages     int       `json:"pages"` // older pages read so far
	Added     int       `json:"added"`
}
