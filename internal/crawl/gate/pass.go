package gate

import (
	"context"
	"net/http/cookiejar"
	"time"

	"golang.org/x/net/publicsuffix"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/press"
)

// Pass is one sitting of work on one site. Cookies and the count of failures last as long as
// it does. It is not safe for concurrent use.
type Pass struct {
	gate         *Gate
	site         string
	cookies      *cookiejar.Jar
	files        map[fileKey]*policyFile
	failures     int
	requests     int
	hasLargeSlot bool
}

// NewPass starts a pass on a site, with the streak of failures that it resumes from.
func (g *Gate) NewPass(site string, failures int) *Pass {
	// New has no failure to report.
	cookies, _ := cookiejar.New(&cookiejar.Options{PublicSuffixList: publicsuffix.List})
	return &Pass{gate: g, site: site, cookies: cookies, files: map[fileKey]*policyFile{}, failures: failures}
}

// Failures returns how many requests to the site have just failed in a row.
func (p *Pass) Failures() int { return p.failures }

// largeBody is the size past which a process reads and parses only one document at a time. The
// largest that the limits allow takes over 100 MiB to parse, and hundreds of passes run at once.
const largeBody = 3 << 20

// takeLargeSlot waits for the right to hold a large document, and reports false if ctx ends first.
func (p *Pass) takeLargeSlot(ctx context.Context) bool {
	if !p.hasLargeSlot {
		select {
		case p.gate.largeSlot <- struct{}{}:
			p.hasLargeSlot = true
		case <-ctx.Done():
		}
	}
	return p.hasLargeSlot
}

// Done says that the pass no longer holds the documents that it has fetched.
func (p *Pass) Done() {
	if p.hasLargeSlot {
		p.hasLargeSlot = false
		<-p.gate.largeSlot
	}
}

// Purpose tells the gate what a request is for, and so which rules bear on it.
type Purpose struct {
	Kind press.Kind
	// Home is the address of the outlet that the request is made for, if known.
	Home string
	// Gaps is what a preview is meant to fill. A page that can fill none is not requested.
	Gaps crawl.Gaps
	// AskedAt is when an editor asked for this reading. A policy file that failed before then is tried again.
	AskedAt time.Time
	// Source names the official source that is being read, if one is.
	Source press.SourceName
	// Bulk marks an official download, which has a longer time limit (P3).
	Bulk bool
	// Trail resumes a chain of redirects that had to wait.
	Trail crawl.Trail
}

// Client returns the client to hand to a reader, for one document.
func (p *Pass) Client(purpose Purpose) *Client { return &Client{pass: p, purpose: purpose} }
