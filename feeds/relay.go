package feeds

import (
	"maps"
	"net/url"
	"slices"
	"strings"

	ext "github.com/mmcdole/gofeed/extensions"

	"github.com/kiosque/kiosque/internal/text"
)

// originalLink returns the address that a relay says it replaced, as FeedBurner,
// FeedBlitz and Pheedo do, each under its own prefix.
func originalLink(extensions ext.Extensions) string {
	var original string
	for _, elements := range extensions {
		// max makes the choice between two relays independent of the map's order.
		original = max(original, first(elements["origLink"]).Value, first(elements["origlink"]).Value)
	}
	return original
}

// unwrap returns the article's own address when link is a relay's. site is the feed's home page, if known.
func (e *entry) unwrap(link, site string) string {
	if isClickCounter(link) {
		if permalink, err := text.Address(nil, e.guid); err == nil && e.guidIsLink {
			return permalink
		}
	}
	if _, query, _ := strings.Cut(link, "?"); !strings.Contains(query, "=http") {
		return link
	}
	wrapper, home := rebase(nil, link), rebase(nil, site)
	if wrapper == nil {
		return link
	}
	parameters := wrapper.Query()
	for _, name := range slices.Sorted(maps.Keys(parameters)) {
		target, err := text.Address(nil, parameters.Get(name))
		if err != nil || !slices.Contains(targetParameters, name) {
			continue
		}
		if isRedirector(wrapper) || isAt(home, target) && !isAt(home, link) {
			return target
		}
	}
	return link
}

var targetParameters = []string{"url", "u", "q", "to", "target", "link", "redirect", "dest"}

// isClickCounter reports a relay's address that does not hold the article's.
func isClickCounter(link string) bool {
	return strings.Contains(link, "/~r/") || strings.Contains(link, ".feedsportal.com/") ||
		strings.Contains(link, ".feedblitz.com/~") || strings.Contains(link, ".feedpress.me/link/")
}

// isRedirector knows the search engines, whose feeds of results lead to any site.
func isRedirector(address *url.URL) bool {
	return text.SameSite("google.com", address.Hostname()) && (address.Path == "/url" || address.Path == "/news/url") ||
		text.SameSite("bing.com", address.Hostname()) && address.Path == "/news/apiclick.aspx"
}

func isAt(home *url.URL, address string) bool {
	parsed, err := url.Parse(address)
	return home != nil && err == nil && text.SameSite(home.Hostname(), parsed.Hostname())
}
