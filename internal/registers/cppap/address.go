package cppap

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/kiosque/kiosque/internal/press"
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
	prose := slices.ContainsFunc(words, func(word string) bool { return press.BareAddress(word) == "" })
	var sites []site
	for _, word := range words {
		if prose && !scheme.MatchString(word) && !strings.HasPrefix(strings.ToLower(word), "www.") {
			continue
		}
		found := site{press.BareAddress(word), siteURL(word)}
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
