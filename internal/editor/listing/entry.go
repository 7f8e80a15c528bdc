package listing

import (
	"net/netip"
	"regexp"
	"strings"

	"golang.org/x/net/publicsuffix"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/text"
)

// entry is a CSV row or an OPML outline, as written.
type entry struct {
	slug, name, site, siren, feedTitle string
	aliases, feeds                     []string
}

// addAddress files an address that the file does not say is a feed's or a site's.
func (e *entry) addAddress(cell string) error {
	address, err := parseAddress(cell)
	switch {
	case err != nil:
		return err
	case press.LooksLikeFeed(address), feedScheme.MatchString(cell):
		e.feeds = append(e.feeds, address)
	case e.site != "":
		return press.Invalidf("two addresses, and no telling which is the feed: add a header row such as site,feed")
	default:
		e.site = address
	}
	return nil
}

// draft checks the entry.
func (e entry) draft(line int) (press.Draft, error) {
	row := press.Draft{
		Slug: text.Slug(e.slug), Name: e.name, Aliases: e.aliases,
		Named: e.slug != "" || e.name != "", Line: line,
	}
	if press.IsSlug(e.slug) {
		row.Slug = e.slug // with its dots and underscores
	}
	if e.slug != "" && row.Slug == "" {
		return press.Draft{}, press.Invalidf("slug %.40q has no letter from a to z and no digit", e.slug)
	}
	if e.site == "" && len(e.feeds) == 0 {
		return press.Draft{}, press.Invalidf("no site or feed address")
	}
	var err error
	if e.siren != "" {
		if row.SIREN, err = press.ParseSIREN(e.siren); err != nil {
			return press.Draft{}, err
		}
	}
	if e.site != "" {
		if row.SiteURL, err = parseAddress(e.site); err != nil {
			return press.Draft{}, press.Invalidf("site: %v", err)
		}
	}
	for _, feed := range e.feeds {
		address, err := parseAddress(feed)
		if err != nil {
			return press.Draft{}, press.Invalidf("feed: %v", err)
		}
		row.Feeds = append(row.Feeds, press.FeedDraft{URL: address, Title: e.feedTitle, Line: line})
	}
	return row, nil
}

var (
	// scheme does not match a host and its port.
	scheme        = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9+-]*:\D`)
	feedScheme    = regexp.MustCompile(`(?i)^\s*feeds?:\D`)
	secondAddress = regexp.MustCompile(`(?i)[\s|,;](feeds?:)?(https?|feeds?)://`)
)

// parseAddress reads an address as people write it. One with no scheme is taken for https.
func parseAddress(written string) (string, error) {
	written = strings.TrimSpace(written)
	if secondAddress.MatchString(written) {
		return "", press.Invalidf("an address must be alone in its cell")
	}
	if written == "" || scheme.MatchString(written) {
		return text.Address(nil, written)
	}
	address, err := text.Address(nil, "https://"+strings.TrimPrefix(written, "//"))
	if err != nil || !plausibleHost(press.HostOf(address)) {
		return "", press.Invalidf("%.60q is not a web address", written)
	}
	return address, nil
}

func isAddress(cell string) bool {
	_, err := parseAddress(cell)
	return err == nil
}

// plausibleHost tells a host from a word or a file's name, where no scheme does.
func plausibleHost(host string) bool {
	if _, err := netip.ParseAddr(host); err == nil || host == "localhost" {
		return true
	}
	if _, err := press.ParseDomain(host); err != nil {
		return false
	}
	// An unknown ending is its own suffix, and not ICANN's; a platform's suffix has a dot.
	suffix, icann := publicsuffix.PublicSuffix(host)
	return icann || strings.Contains(suffix, ".") || suffix == "test" || suffix == "example"
}
