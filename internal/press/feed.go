package press

import (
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
	NewestItemAt    Time      `json:"newest_item_at" doc:"The date of the newest item that the feed has carried, even if another feed brought it first."`
	NextAt          Time      `json:"next_at"`
	GapAt           Time      `json:"gap_at" doc:"The last poll that did not reach back to the one before: articles may be missing."`
	GapDismissed    bool      `json:"gap_dismissed" doc:"An editor has seen that gap."`
	Completes       bool      `json:"completes" doc:"For a sitemap: it is read beside the outlet's feeds."`
	IntervalSeconds *int      `json:"interval_s" doc:"A shorter time between polls to which the publisher has agreed, if any."`
}

// OutletFeed is a feed with the outlet that has it.
type OutletFeed struct {
	Media     string `json:"media"`
	MediaName string `json:"media_name"`
	FeedHealth
}

// The figures of rule R9.
const (
	MaxOlderPages     = 5
	MinAgreedInterval = 5 * time.Minute
)
