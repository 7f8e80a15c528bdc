package press

import (
	"errors"
	"time"
)

// FeedState is how a feed's last poll ended.
type FeedState string

// The states of a feed.
const (
	FeedPending  FeedState = "pending"
	FeedOK       FeedState = "ok"
	FeedFailing  FeedState = "failing"
	FeedRefused  FeedState = "refused"
	FeedWithheld FeedState = "withheld"
	FeedGone     FeedState = "gone"
	FeedPaused   FeedState = "paused"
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
func (f Feed) IntervalUnder(conduct Conduct) time.Duration {
	if f.Interval > 0 {
		return min(f.Interval, conduct.FeedInterval)
	}
	return conduct.FeedInterval
}

// FeedHealth is a feed as a card shows it.
type FeedHealth struct {
	ID              int64     `json:"id"`
	Kind            Kind      `json:"kind" enum:"feed,sitemap" doc:"A news sitemap stands in for a missing feed, or completes one. Its url may be that of the robots.txt that lists it."`
	URL             string    `json:"url" example:"https://www.example.org/rss.xml"`
	Title           Text      `json:"title"`
	State           FeedState `json:"state" enum:"pending,ok,failing,refused,withheld,gone,paused"`
	Rule            Text      `json:"rule" doc:"The conduct rule that stops the feed."`
	Detail          Text      `json:"detail" doc:"Why the last poll did not succeed."`
	Warnings        []string  `json:"warnings" doc:"What was wrong with items of the last document read."`
	LastAttemptAt   Time      `json:"last_attempt_at"`
	LastSuccessAt   Time      `json:"last_success_at"`
	LastArticleAt   Time      `json:"last_article_at" doc:"When the feed last brought a new article."`
	NextAt          Time      `json:"next_at"`
	GapAt           Time      `json:"gap_at" doc:"The last poll that shared no item with the one before: articles may be missing."`
	Completes       bool      `json:"completes" doc:"For a sitemap: it is read beside the outlet's feeds."`
	IntervalSeconds *int      `json:"interval_s" doc:"A shorter time between polls to which the publisher has agreed, if any."`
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

// The figures of rule R9.
const (
	MaxOlderPages     = 5
	MinAgreedInterval = 5 * time.Minute
)

// CatchUp is a poll that shared no item with what we hold, and has gone on to the feed's older
// pages. It is stored between two pages, so that it can wait for the site's turn.
type CatchUp struct {
	Poll      Poll // of the first page, to record at the end
	StartedAt time.Time
	Next      string
	Pages     int // older pages read so far
	Added     int
}
