package crawl

import (
	"time"

	"github.com/kiosque/kiosque/internal/press"
)

// SurveyTerm is how long a survey stands in for another request.
const SurveyTerm = 24 * time.Hour

// Survey is what an address that an editor gave turned out to be (R10).
type Survey struct {
	// URL is the address with the scheme that answered, and Landing is where its redirects ended.
	URL, Landing string
	IsFeed       bool
	// Whole says that a page was read to its end, as a home page is.
	Whole bool
	// Page is what a page gave. Of a feed, it holds the title and the site that the feed claims.
	Page Home
	// Rule and Detail say why nothing was read. A wall has a Detail and no Rule.
	Rule   press.Rule
	Detail string
}

// Unread reports whether the site exists, but the document was withheld or refused.
func (s Survey) Unread() bool { return s.Detail != "" }
