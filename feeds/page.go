package feeds

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/kiosque/kiosque/internal/text"
)

// PageError reports an HTML page where a feed was expected, with the ways to a
// feed that the page offers, if any. It matches [ErrNotFeed].
type PageError struct {
	Feeds     []Link // ten at most: those that the page advertises, then those that it links to
	RefreshTo string // the absolute target of its meta refresh
}

func (e *PageError) Error() string {
	message := errPage.Error()
	if e.RefreshTo != "" {
		message += "; it forwards to " + e.RefreshTo
	}
	if len(e.Feeds) > 0 {
		addresses := make([]string, len(e.Feeds))
		for i, feed := range e.Feeds {
			addresses[i] = feed.URL
		}
		message += "; it offers " + strings.Join(addresses, ", ")
	}
	return message
}

// Unwrap returns [ErrNotFeed].
func (*PageError) Unwrap() error { return ErrNotFeed }

var errPage = fmt.Errorf("%w: the document is an HTML page", ErrNotFeed)

func newPageError(body []byte, address *url.URL, contentType string) *PageError {
	page, err := decodeHomePage(body[:min(len(body), maxPageBytes)], contentType)
	if err != nil {
		return &PageError{}
	}
	base := rebase(address, page.base)
	leadsElsewhere := func(ref string) bool {
		target, err := text.Address(base, ref)
		return err == nil && (address == nil || text.Identity(target) != text.Identity(address.String()))
	}
	for _, anchor := range page.anchors {
		if isFeedAddress(anchor.URL, base) {
			page.links = append(page.links, anchor)
		}
	}
	page.links = slices.DeleteFunc(page.links, func(link Link) bool { return !leadsElsewhere(link.URL) })
	found := &PageError{Feeds: page.feeds(base)}
	if match := refreshTarget.FindStringSubmatch(page.refresh); match != nil && leadsElsewhere(match[1]) {
		found.RefreshTo, _ = text.Address(base, match[1])
	}
	return found
}

var (
	refreshTarget = regexp.MustCompile(`(?i)^\s*[\d.]*[\s;,]+(?:url\s*=\s*)?["']?(.*?)["']?\s*$`)

	feedPath  = regexp.MustCompile(`(?i)\.(rss|atom|rdf|xml)$|/(feed|rss2?|atom)(\.php|\.json|/)?$|/(feeds?|rss)/[^.]+$`)
	feedQuery = regexp.MustCompile(`(?i)(^|&)(feed=|(format|type|output)=(rss|atom|feed)|page=backend)`)
	feedHost  = regexp.MustCompile(`(?i)^(feeds?\d?|rss)\.`)
	// A button that subscribes in someone's reader holds the feed's address inside its own.
	notFeed = regexp.MustCompile(`(?i)sitemap|opml|opensearch|https?(:|%3A)`)
)

// isFeedAddress judges an ordinary link, which does not say what it leads to.
func isFeedAddress(ref string, base *url.URL) bool {
	address := rebase(base, ref)
	if address == nil || notFeed.MatchString(address.RequestURI()) {
		return false
	}
	return feedPath.MatchString(address.Path) || feedQuery.MatchString(address.RawQuery) ||
		feedHost.MatchString(address.Host) && len(address.Path) > 1 && !strings.Contains(address.Path, ".")
}
