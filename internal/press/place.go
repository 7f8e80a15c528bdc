package press

import (
	"fmt"
	"net/url"
	"regexp"
	"strings"

	"github.com/kiosque/kiosque/internal/text"
)

// Place is a host, followed by a path if there is one: example.org, blogs.example/@dan. What a
// publisher asks applies to a place, and reaches all that the SQL function covers puts under it.
type Place string

// PlaceOf returns the place of an address, or "" if it has no host.
func PlaceOf(address string) Place {
	host := HostOf(address)
	parts := pathAndQuery.FindStringSubmatch(address)
	if host == "" || parts == nil {
		return ""
	}
	path, query := strings.TrimRight(parts[1], "/"), parts[2]
	if path == "" && query != "" {
		path = "/"
	}
	return Place(host + respellable.ReplaceAllStringFunc(path+query, respell))
}

var (
	pathAndQuery = regexp.MustCompile(`://[^/?#]*([^?#]*)(\?[^#]+)?`)
	// respellable matches what has several spellings: an escape, or a character that needs one.
	respellable = regexp.MustCompile(`%[0-9a-fA-F]{2}|[^!-~]`)
)

// respell gives a character or an escape its one spelling, so that /%40dan does not escape a rule on /@dan.
func respell(unit string) string {
	plain, _ := url.PathUnescape(unit) // the pattern lets no bad escape through
	printable := plain[0] > ' ' && plain[0] <= '~'
	if printable && !strings.ContainsAny(plain, "#%&/=?") {
		return plain
	}
	var escaped []byte
	for _, b := range []byte(plain) {
		escaped = fmt.Appendf(escaped, "%%%02X", b)
	}
	return string(escaped)
}

// ParsePlace reads a domain, or an address with a path, as a person gives it.
func ParsePlace(input string) (Place, error) {
	domain, err := ParseDomain(input)
	address := strings.TrimSpace(input)
	if err != nil || isIP(address) {
		return Place(domain), err
	}
	if !strings.Contains(address, "://") {
		address = "https://" + address
	}
	if address, err = text.Address(nil, address); err != nil {
		return "", Invalidf("%.100q is not a usable address: %v", input, err)
	}
	_, path, _ := strings.Cut(text.Identity(address), "/") // without tracking parameters
	return Place(domain + PlaceOf("https://host/"+path).Path()), nil
}

// Host returns the place's host.
func (p Place) Host() string {
	host, _, _ := strings.Cut(string(p), "/")
	return host
}

// Path returns what follows the host, which is "" for a whole domain.
func (p Place) Path() string { return string(p[len(p.Host()):]) }

// Site returns the site that the place is on.
func (p Place) Site() string { return SiteOfHost(p.Host()) }

// CoveredOutlet is an outlet that an exclusion, a limitation or a request reaches.
type CoveredOutlet struct {
	Media string `json:"media" doc:"The outlet's slug."`
	Name  string `json:"name"`
	Whole bool   `json:"whole" doc:"False if its home is elsewhere, and only feeds or articles of its are reached."`
}
