package press

import (
	"net/netip"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/idna"
	"golang.org/x/net/publicsuffix"

	"github.com/kiosque/kiosque/internal/text"
)

// HostOf returns the canonical host of an address, or "" if it has none.
func HostOf(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return CanonicalHost(u.Hostname())
}

// CanonicalHost gives the one spelling of a host, so that no other spelling escapes a rule.
func CanonicalHost(host string) string {
	if ip, err := netip.ParseAddr(host); err == nil {
		return ip.Unmap().WithZone("").String()
	}
	if ascii, err := idna.Lookup.ToASCII(host); err == nil {
		host = ascii
	}
	return strings.TrimSuffix(strings.ToLower(host), ".")
}

// SiteOf returns the site of an address: its registrable domain, or its IP address.
func SiteOf(address string) string { return SiteOfHost(HostOf(address)) }

// SiteOfHost returns the site of a canonical host.
func SiteOfHost(host string) string {
	if isIP(host) {
		return host
	}
	if site, err := publicsuffix.EffectiveTLDPlusOne(host); err == nil {
		return site
	}
	return host
}

// OriginOf returns the scheme, host and port that a policy file belongs to.
func OriginOf(u *url.URL) string {
	host := CanonicalHost(u.Hostname())
	if strings.Contains(host, ":") {
		host = "[" + host + "]"
	}
	if port := u.Port(); port != "" && port != DefaultPort(u.Scheme) {
		host += ":" + port
	}
	return u.Scheme + "://" + host
}

// RootOf returns the address of the root of an address's origin.
func RootOf(address string) string {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" {
		return ""
	}
	return OriginOf(u) + "/"
}

// DefaultPort returns the port that an http or https address implies.
func DefaultPort(scheme string) string {
	if scheme == "https" {
		return "443"
	}
	return "80"
}

// Domains lists a host and every domain above it: those whose exclusion covers it.
func Domains(host string) []string {
	if isIP(host) {
		return []string{host}
	}
	var domains []string
	for host != "" {
		domains = append(domains, host)
		_, host, _ = strings.Cut(host, ".")
	}
	return domains
}

// ParseDomain reads a domain as a person gives it: bare, or as an address. A leading "www."
// is dropped, since whoever names it means the site.
func ParseDomain(input string) (string, error) {
	address := strings.TrimSpace(input)
	if ip, err := netip.ParseAddr(address); err == nil {
		return CanonicalHost(ip.String()), nil
	}
	if !strings.Contains(address, "://") {
		address = "https://" + address
	}
	host := HostOf(address)
	if isIP(host) || host == "localhost" {
		return host, nil
	}
	if SiteOfHost(host) != host {
		host = strings.TrimPrefix(host, "www.")
	}
	suffix, icann := publicsuffix.PublicSuffix(host)
	if !domainName.MatchString(host) || (icann && suffix == host) {
		return "", Invalidf("%q is not a site's domain, such as example.org", input)
	}
	return host, nil
}

var domainName = regexp.MustCompile(`^[a-z0-9_-]{1,63}(\.[a-z0-9_-]{1,63}){1,10}$`)

func isIP(host string) bool {
	_, err := netip.ParseAddr(host)
	return err == nil
}

// domesticEndings are the two-letter top-level domains that say nothing against a site being French.
var domesticEndings = []string{
	"fr", "bl", "gf", "gp", "mf", "mq", "nc", "pf", "pm", "re", "tf", "wf", "yt", "eu",
	"ai", "cc", "co", "fm", "io", "me", "tv", // sold as generic
}

// Abroad reports whether an address is under the top-level domain of a country other than France.
func Abroad(address string) bool {
	host := HostOf(address)
	ending := host[strings.LastIndexByte(host, '.')+1:]
	return len(ending) == 2 && !isIP(host) && !slices.Contains(domesticEndings, ending)
}

// sharedSites serve unrelated publishers under one registrable domain.
var sharedSites = []string{
	"acast.com", "anchor.fm", "apple.com", "audiomeans.fr", "ausha.co", "blogger.com", "bsky.app", "canalblog.com",
	"dailymotion.com", "eklablog.com", "facebook.com", "feedblitz.com", "feedburner.com", "feedly.com",
	"feedpress.me", "feedsportal.com", "fetchrss.com", "fivefilters.org", "free.fr", "ghost.io", "github.com",
	"google.com", "hautetfort.com", "hypotheses.org", "libsyn.com", "linktr.ee", "medium.com", "megaphone.fm",
	"over-blog.com", "over-blog.fr", "over-blog.net", "podcloud.fr", "reddit.com", "rss.app", "rsshub.app",
	"soundcloud.com", "sourceforge.net", "substack.com", "tumblr.com", "twitter.com", "typepad.com", "typepad.fr",
	"vimeo.com", "wordpress.com", "x.com", "youtube.com",
}

// SharedHost reports whether an address is on a site that says nothing of who publishes it.
func SharedHost(address string) bool { return slices.Contains(sharedSites, SiteOf(address)) }

// SameSite reports whether two addresses can be taken for one publisher's. On a shared host, only the whole address tells.
func SameSite(a, b string) bool {
	return SiteOf(a) == SiteOf(b) && (!SharedHost(a) || text.Identity(a) == text.Identity(b))
}

var feedWord = regexp.MustCompile(`(?i)rss|(^|[^a-z])(feeds?|atom|rdf|flux|backend|xml|json|syndication)([^a-z]|$)`)

// LooksLikeFeed guesses, before any request, whether an address is a feed's or a page's.
func LooksLikeFeed(address string) bool {
	u, err := url.Parse("//" + text.Identity(address)) // without tracking parameters, such as xtor=RSS-1
	if err != nil {
		return false
	}
	if LooksLikeArticle(address) {
		u.Path, u.RawPath = path.Dir(strings.TrimSuffix(u.Path, "/")), "" // a headline may hold any word
	}
	label, _, _ := strings.Cut(strings.ToLower(u.Hostname()), ".")
	feedHost := slices.Contains([]string{"feed", "feeds", "feeds2", "feedproxy", "rss", "flux"}, label)
	return feedWord.MatchString(u.RequestURI()) || (feedHost && len(u.Path) > 1)
}

var feedName = regexp.MustCompile(`(?i)(^|[^a-z])rss([^a-z]|$)|\.(xml|atom|rdf|json)$`)

// LooksLikeArticle guesses, before any request, whether an address is made from a headline.
func LooksLikeArticle(address string) bool {
	u, err := url.Parse(address)
	if err != nil {
		return false
	}
	name := path.Base(u.Path)
	return strings.Count(name, "-") >= 2 && !feedName.MatchString(name)
}

// IsRoot reports whether an address is the root of its origin, give or take tracking parameters.
func IsRoot(address string) bool { return text.Identity(address) == text.Identity(RootOf(address)) }

// HomeOfFeed returns an outlet's address, as far as its feed can be believed on that, or else "".
func HomeOfFeed(feedURL, claimed string) string {
	switch {
	case claimed == "" || LooksLikeFeed(claimed):
		return ""
	case SharedHost(feedURL):
		return claimed
	case SiteOf(claimed) == SiteOf(feedURL):
		return RootOf(claimed)
	default:
		return ""
	}
}
