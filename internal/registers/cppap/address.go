package cppap

import (
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/idna"

	"github.com/kiosque/kiosque/internal/text"
)

const maxAddresses = 20 // in one cell

// scheme allows for the list's typing mistakes, such as "https:/".
var scheme = regexp.MustCompile(`(?i)^(https?):/+`)

// site is a site that a row names.
type site struct {
	address string // as Registration.Address
	url     string
}

// cellSites returns the sites named in a cell. Many cells hold the name of a newsletter or an
// application instead, so among other words only what starts as a web address does is one.
func cellSites(cell string) []site {
	words := strings.FieldsFunc(cell, func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune(",;|", r)
	})
	prose := slices.ContainsFunc(words, func(word string) bool { return siteAddress(word) == "" })
	var sites []site
	for _, word := range words {
		if prose && !scheme.MatchString(word) && !strings.HasPrefix(strings.ToLower(word), "www.") {
			continue
		}
		found := site{siteAddress(word), siteURL(word)}
		same := func(other site) bool { return other.address == found.address }
		if found.address != "" && found.url != "" && len(sites) < maxAddresses && !slices.ContainsFunc(sites, same) {
			sites = append(sites, found)
		}
	}
	return sites
}

// siteURL returns a web address as it can be requested, or nothing.
func siteURL(written string) string {
	if !scheme.MatchString(written) {
		written = "https://" + written
	}
	address, err := text.Address(nil, scheme.ReplaceAllString(written, "$1://"))
	if err != nil {
		return ""
	}
	return address
}

// siteAddress returns a web address in the form of Registration.Address, or nothing. An address
// with a query has no such form: without the query it could be a platform's.
func siteAddress(written string) string {
	full := "https://" + scheme.ReplaceAllString(strings.ToLower(text.Clean(written)), "")
	parsed, err := url.Parse(full)
	if err != nil || len(full) > maxField || parsed.User != nil || strings.Contains(text.Identity(full), "?") {
		return ""
	}
	host, err := idna.Lookup.ToASCII(strings.TrimPrefix(strings.TrimRight(parsed.Hostname(), "."), "www."))
	if err != nil || !strings.Contains(host, ".") || slices.Contains(strings.Split(host, "."), "") {
		return ""
	}
	return host + strings.TrimSuffix(strings.ToLower(path.Clean("/"+parsed.EscapedPath())), "/")
}
