package press

import "time"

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
}

// FeedHealth is a feed as a card shows it.
type FeedHealth struct {
	ID            int64     `json:"id"`
	Kind          Kind      `json:"kind" enum:"feed,sitemap" doc:"A news sitemap stands in for a missing feed. Its url may be that of the robots.txt that lists it."`
	URL           string    `json:"url" example:"https://www.example.org/rss.xml"`
	Title         Text      `json:"title"`
	State         FeedState `json:"state" enum:"pending,ok,failing,refused,withheld,gone,paused"`
	Rule          Text      `json:"rule" doc:"The conduct rule that stops the feed."`
	Detail        Text      `json:"detail" doc:"Why the last poll did not succeed."`
	Warnings      []string  `json:"warnings" doc:"What was wrong with items of the last document read."`
	LastAttemptAt Time      `json:"last_attempt_at"`
	LastSuccessAt Time      `json:"last_success_at"`
	LastArticleAt Time      `json:"last_article_at" doc:"When the feed last brought a new article."`
	NextAt        Time      `json:"next_at"`
	GapAt         Time      `json:"gap_at" doc:"The last poll that shared no item with the one before: articles may be missing."`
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
	Items       []Item
	Warnings    []string
}
