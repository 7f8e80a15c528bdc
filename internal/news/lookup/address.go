// Package lookup tells which outlet an address belongs to, and how its article may be spelled in a feed.
package lookup

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/text"
)

// Address is a web address taken apart, without its tracking parameters.
type Address struct {
	host       string
	port       string // with its colon, or "" for the default one
	path       string // escaped
	parameters []string
	anchor     string
}

// ampCache matches the start of an address at which Google serves a copy of an AMP page.
var ampCache = regexp.MustCompile(`^https?://([\w-]+\.cdn\.ampproject\.org/[cv]|(www\.)?google\.(com|fr)/amp)/(s/)?`)

// Parse reads an address as a person or an app gives it, with or without its scheme.
func Parse(input string) (Address, error) {
	given := strings.TrimSpace(input)
	if !hasScheme.MatchString(given) {
		given = "https://" + strings.TrimPrefix(given, "//")
	}
	given, err := text.Address(nil, ampCache.ReplaceAllString(given, "https://"))
	if err != nil {
		return Address{}, press.Invalidf("%.100q is not a usable address: %v", input, err)
	}
	parsed, err := url.Parse("//" + text.Identity(given))
	if err != nil {
		return Address{}, press.Invalidf("%.100q is not a usable address: %v", input, err)
	}
	address := Address{host: press.HostOf(given), path: parsed.EscapedPath()}
	if port := parsed.Port(); port != "" {
		address.port = ":" + port
	}
	if parsed.RawQuery != "" {
		address.parameters = strings.Split(parsed.RawQuery, "&")
	}
	_, address.anchor, _ = strings.Cut(given, "#")
	return address, nil
}

var hasScheme = regexp.MustCompile(`(?i)^[a-z][a-z0-9+.-]*://`)

// Site returns the site that the address is on.
func (a Address) Site() string { return press.SiteOfHost(a.host) }

// Shared reports whether the address is on a site that unrelated publishers share.
func (a Address) Shared() bool { return press.SharedHost("//" + a.host) }

// versionLabels start the name of a host that serves another version of the same pages.
var versionLabels = []string{"www", "m", "mobile", "amp"}

// plainHost returns the host without the labels that only name a version.
func (a Address) plainHost() string {
	host, site := a.host, a.Site()
	for host != site {
		label, rest, _ := strings.Cut(host, ".")
		if !slices.Contains(versionLabels, label) {
			break
		}
		host = rest
	}
	return host
}

// ampMarks match what publishers add to a path for its AMP version. The groups are what stays.
var ampMarks = regexp.MustCompile(`^/amp(/)|/amp/?$|[._-]amp(\.html?|\.php)$|\.amp$`)

// plainPath returns the path without its AMP marks and its last slash, in one spelling of its escapes.
func (a Address) plainPath() string {
	return press.PlaceOf("https://host" + ampMarks.ReplaceAllString(a.path, "$1$2")).Path()
}

// Slug returns the last segment of the path.
func (a Address) Slug() string {
	path := a.plainPath()
	return path[strings.LastIndexByte(path, '/')+1:]
}

// hasWordySlug reports whether the path is made from a title, and so names one article on any host.
func (a Address) hasWordySlug() bool { return strings.Count(a.Slug(), "-") >= 2 }
