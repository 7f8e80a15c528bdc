package crawl

import (
	"time"

	"github.com/kiosque/kiosque/internal/press"
)

// Gaps is what an article's feed left out, and its page may fill.
type Gaps struct{ Image, Description bool }

// Preview is what came of an article's visit, or of the decision not to make it.
type Preview struct {
	State              press.PreviewState
	Image, Description string
	Until              time.Time // when the publisher wants both withdrawn, if ever
	Signals            []string
}

// RawPage is a private copy of one of an outlet's own pages.
type RawPage struct {
	URL         string // where the request ended
	ContentType string
	Body        []byte
	ReadAt      time.Time
}

// Home is what a home page is read for.
type Home struct {
	Name  string
	Feeds []press.FeedDraft
	Links map[press.Kind]string
	// SiteURL is set when the address given for the home page turned out to be a feed's.
	SiteURL string
}
