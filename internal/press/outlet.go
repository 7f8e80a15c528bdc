package press

import (
	"regexp"
	"strings"
)

// Outlet is a newsroom's title. It may have feeds on several sites, and share a site with others.
type Outlet struct {
	ID        int64
	Slug      string
	Name      string
	Named     bool // false while Name is only a stand-in, to be replaced by what the site says
	SiteURL   string
	SiteKnown bool // false while SiteURL is only inferred from a feed's address
	SIREN     string
	Aliases   []string
	Paused    bool
}

// Draft is an outlet as a person or a file describes it, before it is stored.
type Draft struct {
	Slug, Name, SiteURL, SIREN string
	Aliases                    []string
	Feeds                      []FeedDraft
	// Named says that the user named the outlet, which is then not merged with another of its site.
	Named bool
	// SlugByHost says that a missing slug is made from the host, even if there is a name.
	SlugByHost bool
	Line       int
}

var slugForm = regexp.MustCompile(`^[a-z0-9]+([-_.][a-z0-9]+)*$`)

// IsSlug reports whether s has the form of an outlet's slug.
func IsSlug(s string) bool { return slugForm.MatchString(s) }

// FeedDraft is a feed as a person or a file gives it.
type FeedDraft struct {
	URL, Title string
	Line       int
}

// numberFormat is what a spreadsheet adds to a number: zero decimals, and marks between thousands.
var numberFormat = regexp.MustCompile(`[.,]00?$|[.,]`)

// ParseSIREN returns the nine digits of a SIREN or SIRET, however spaced, once its checksum holds.
func ParseSIREN(input string) (string, error) {
	digits := numberFormat.ReplaceAllString(strings.Join(strings.Fields(input), ""), "")
	if (len(digits) != 9 && len(digits) != 14) || strings.Trim(digits, "0123456789") != "" {
		return "", Invalidf("SIREN %.40q is not nine digits", input)
	}
	sum := 0
	for i, r := range digits[:9] {
		digit := int(r-'0') << (i % 2)
		sum += digit/10 + digit%10
	}
	if sum == 0 || sum%10 != 0 {
		return "", Invalidf("SIREN %.40q fails its checksum: a digit is wrong", input)
	}
	return digits[:9], nil
}

// FindLookup returns a source's lookup among some, or the zero one.
func FindLookup(lookups []Lookup, source SourceName) Lookup {
	for _, lookup := range lookups {
		if lookup.Source == source {
			return lookup
		}
	}
	return Lookup{}
}
