package cppap

import (
	"slices"
	"strings"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/text"
)

// Standing returns an entry as a card may show it. A lapsed one still names the publisher, but has
// no Number or Qualification.
func Standing(entry press.Registration) press.Registration {
	if !entry.Registered {
		entry.Number, entry.Qualification = "", ""
	}
	return entry
}

// Match returns the entry for a site, if it is beyond doubt. A host's entry covers neither its
// subdomains nor its paths, since the host may be a platform where others publish.
func Match(entries []press.Registration, siteURL string) (press.Registration, bool) {
	found := closest(entries, press.HomeOf(siteURL))
	if slices.ContainsFunc(found, func(e press.Registration) bool { return e.Registered }) {
		found = slices.DeleteFunc(found, func(e press.Registration) bool { return !e.Registered })
	}
	if len(found) == 0 {
		return press.Registration{}, false
	}
	slices.SortStableFunc(found, func(a, b press.Registration) int { return b.ExpiresAt.Compare(a.ExpiresAt.Time) })
	best := found[max(0, slices.IndexFunc(found, func(e press.Registration) bool { return e.SIREN != "" }))]
	if slices.ContainsFunc(found, func(e press.Registration) bool { return !samePublisher(e, best) }) {
		return press.Registration{}, false
	}
	return Standing(best), true
}

// closest returns the entries with the longest address that covers a site.
func closest(entries []press.Registration, site string) []press.Registration {
	var found []press.Registration
	longest := 1
	for _, entry := range entries {
		address := press.HomeOf(entry.Address)
		covers := address == site || (strings.Contains(address, "/") && strings.HasPrefix(site, address+"/"))
		if !covers || len(address) < longest {
			continue
		}
		if len(address) > longest {
			found, longest = nil, len(address)
		}
		found = append(found, entry)
	}
	return found
}

func samePublisher(a, b press.Registration) bool {
	if a.SIREN != "" && b.SIREN != "" {
		return a.SIREN == b.SIREN
	}
	return text.Slug(string(a.Publisher)) == text.Slug(string(b.Publisher))
}
