package text

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/publicsuffix"
)

// Link is Address for an article or an image, whose publisher may have left out the scheme:
// "www.journal.example/pont" starts with a host, not with a folder.
func Link(base *url.URL, ref string) (string, error) {
	if ref = strings.TrimSpace(ref); base != nil && startsWithHost(base, ref) {
		ref = "//" + ref
	}
	return Address(base, ref)
}

var leadingHost = regexp.MustCompile(`^((?:[\pL\pN-]+\.)+[\pL\pN-]+)(?::\d+)?([/?#]|$)`)

func startsWithHost(base *url.URL, ref string) bool {
	if strings.HasPrefix(ref, "https:") || strings.HasPrefix(ref, "http:") {
		return false
	}
	match := leadingHost.FindStringSubmatch(ref)
	if match == nil {
		return false
	}
	host := strings.ToLower(match[1])
	if SameSite(host, base.Hostname()) || strings.HasPrefix(host, "www.") && strings.Count(host, ".") > 1 {
		return true
	}
	// Some countries' endings are also those of scripts, as in "index.pl/pont".
	suffix, icann := publicsuffix.PublicSuffix(host)
	return match[2] == "/" && (icann || strings.Contains(suffix, ".")) && !slices.Contains([]string{"pl", "py", "do", "sh"}, suffix)
}

// SameSite reports whether two hosts are under one registered domain.
func SameSite(a, b string) bool {
	a, b = strings.ToLower(a), strings.ToLower(b)
	domain, err := publicsuffix.EffectiveTLDPlusOne(a)
	return a == b || err == nil && (b == domain || strings.HasSuffix(b, "."+domain))
}

// withoutFeedScheme undoes the notations that once opened an address in a feed reader:
// feed://host for http, feeds://host for https, and feed: before a whole address.
func withoutFeedScheme(ref string) string {
	scheme, rest, _ := strings.Cut(ref, ":")
	secure := strings.EqualFold(scheme, "feeds")
	if rest == "" || !secure && !strings.EqualFold(scheme, "feed") {
		return ref
	}
	switch inner := strings.TrimPrefix(rest, "//"); {
	case hasAnyPrefix(strings.ToLower(inner), []string{"http://", "https://"}):
		return inner
	case inner == rest:
		return ref
	case secure:
		return "https:" + rest
	default:
		return "http:" + rest
	}
}
