package gate

import (
	"net/http/cookiejar"
	"time"

	"golang.org/x/net/publicsuffix"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/press"
)

// Pass is one sitting of work on one site. Cookies and the count of failures last as long as
// it does. It is not safe for concurrent use.
type Pass struct {
	gate     *Gate
	site     string
	cookies  *cookiejar.Jar
	files    map[fileKey]*policyFile
	failures int
	requests int
	share    int64 // of the gate's budget
}

// NewPass starts a pass on a site, with the streak of failures that it resumes from.
func (g *Gate) NewPass(site string, failures int) *Pass {
	// New has no failure to report.
	cookies, _ := cookiejar.New(&cookiejar.Options{PublicSuffixList: publicsuffix.List})
	return &Pass{gate: g, site: site, cookies: cookies, files: map[fileKey]*policyFile{}, failures: failures}
}

// Failures returns how many requests to the site have just failed in a row.
func (p *Pass) Failures() int { return p.failures }

// Purpose tells the gate what a request is for, and so which rules bear on it.
type Purpose struct {
	Kind press.Kind
	// Home is the address of the outlet that the request is made for, if known.
	Home string
	// Feed is the address of the feed or sitemap that is being polled, if one is. What its publishers
	// have asked covers its other documents too, such as its older pages.
	Feed string
	// Gaps is what a preview is meant to fill. A page that can fill none is not requested.
	Gaps crawl.Gaps
	// AskedAt is when an editor asked for this reading. A policy file that failed before then is tried again.
	AskedAt time.Time
	// Source names the official source that is being read, if one is.
	Source press.SourceName
	// Bulk marks an official download, which has a longer time limit (P3).
	Bulk bool
	// Once marks a page that may be an article, so that this request is its one visit (R2).
	Once bool
	// Trail resumes a chain of redirects that had to wait.
	Trail crawl.Trail
}

// Client returns the client to hand to a reader, for one document.
func (p *Pass) Client(purpose Purpose) *Client { return &Client{pass: p, purpose: purpose} }
