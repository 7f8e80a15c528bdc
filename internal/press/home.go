package press

import (
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/idna"

	"github.com/kiosque/kiosque/internal/text"
)

var (
	// writtenScheme allows for typing mistakes, such as "https:/".
	writtenScheme = regexp.MustCompile(`^https?:/+`)
	// frontPage is the end of an address that still names the whole of a site.
	frontPage = regexp.MustCompile(`(/fr)?(/accueil|/index\.(html?|php))?$`)
)

// BareAddress returns a web address in the form of Registration.Address, or "" if what is written is
// none. An address with a query has no such form: without the query it could be a platform's.
func BareAddress(written string) string {
	const longest = 300
	full := "https://" + writtenScheme.ReplaceAllString(strings.ToLower(text.Clean(written)), "")
	parsed, err := url.Parse(full)
	if err != nil || len(full) > longest || parsed.User != nil || strings.Contains(text.Identity(full), "?") {
		return ""
	}
	host, err := idna.Lookup.ToASCII(strings.TrimPrefix(strings.TrimRight(parsed.Hostname(), "."), "www."))
	if err != nil || !strings.Contains(host, ".") || slices.Contains(strings.Split(host, "."), "") {
		return ""
	}
	return host + strings.TrimSuffix(strings.ToLower(path.Clean("/"+parsed.EscapedPath())), "/")
}

// HomeOf is BareAddress, and is the same for a site and for its front page: example.org/fr/index.html.
func HomeOf(written string) string { return frontPage.ReplaceAllString(BareAddress(written), "") }
