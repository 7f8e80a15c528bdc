package editor

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/text"
)

const (
	maxSlug    = 80
	maxAliases = 50
)

var (
	finalDot  = regexp.MustCompile(`^(\w+://[^/?#:]+)\.([/?#:]|$)`)
	hasScheme = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9+-]*:([^0-9]|$)`)
)

// Address reads a web address as a person types it, where the scheme goes without saying.
func Address(input string) (string, error) {
	address := strings.TrimSpace(input)
	if address != "" && !hasScheme.MatchString(address) {
		address = "https://" + strings.TrimPrefix(address, "//")
	}
	address, err := text.Address(nil, address)
	if err != nil {
		return "", press.Invalidf("%.100q is not a usable address: %v", input, err)
	}
	return address, nil
}

// siteAddress is Address, for one whose host must be a site's. A final dot on the host is dropped.
func siteAddress(typed string) (string, error) {
	address, err := Address(typed)
	if err != nil && strings.ContainsAny(typed, ".:") {
		return "", err
	}
	if _, notDomain := press.ParseDomain(address); notDomain != nil {
		return "", press.Invalidf("%.100q is not a site's address, such as www.example.org", typed)
	}
	address = finalDot.ReplaceAllString(address, "$1$2")
	if press.IsRoot(address) {
		return press.RootOf(address), nil
	}
	return address, nil
}

// checkDraft returns a draft in its clean form, or what is wrong with it.
func checkDraft(draft press.Draft) (press.Draft, error) {
	var err error
	if draft.Slug != "" && (!press.IsSlug(draft.Slug) || len(draft.Slug) > maxSlug) {
		return draft, press.Invalidf("the slug %.100q must be at most %d lower-case letters, digits and hyphens", draft.Slug, maxSlug)
	}
	if draft.Name, err = bounded("the name", draft.Name, maxName); err != nil {
		return draft, err
	}
	if draft.SIREN != "" {
		if draft.SIREN, err = press.ParseSIREN(draft.SIREN); err != nil {
			return draft, err
		}
	}
	if draft.Aliases, err = mergeAliases(nil, draft.Aliases); err != nil {
		return draft, err
	}
	if draft.SiteURL != "" || len(draft.Feeds) == 0 {
		if draft.SiteURL, err = Address(draft.SiteURL); err != nil {
			return draft, err
		}
	}
	draft.Feeds = slices.Clone(draft.Feeds)
	for i, feed := range draft.Feeds {
		if draft.Feeds[i].URL, err = Address(feed.URL); err != nil {
			return draft, err
		}
		draft.Feeds[i].Title = text.Truncate(text.Clean(feed.Title), maxName)
	}
	return draft, nil
}

// mergeAliases adds to known the aliases that it lacks, whatever their case and accents.
func mergeAliases(known, more []string) ([]string, error) {
	merged := slices.Clone(known)
	for _, alias := range more {
		alias, err := bounded("an alias", alias, maxName)
		if err != nil {
			return nil, err
		}
		same := func(other string) bool { return text.Fold(other) == text.Fold(alias) }
		if alias != "" && !slices.ContainsFunc(merged, same) {
			merged = append(merged, alias)
		}
		if len(merged) > maxAliases {
			return nil, press.Invalidf("an outlet has at most %d aliases", maxAliases)
		}
	}
	return merged, nil
}

// newOutlet fills in what a draft leaves out with stand-ins, until the site says better.
func newOutlet(draft press.Draft) press.Outlet {
	outlet := press.Outlet{
		Name: draft.Name, Named: draft.Name != "", SiteURL: draft.SiteURL, SiteKnown: draft.SiteURL != "",
		SIREN: draft.SIREN, Aliases: draft.Aliases,
	}
	address := firstAddress(draft)
	if !outlet.SiteKnown && !press.SharedHost(address) {
		outlet.SiteURL = press.RootOf(address)
	}
	host := strings.TrimPrefix(press.HostOf(address), "www.")
	if !outlet.SiteKnown {
		host = press.SiteOf(address)
	}
	outlet.Name = cmp.Or(draft.Name, host)
	byName := slugOf(draft.Name)
	if draft.SlugByHost && !press.SharedHost(address) {
		byName = ""
	}
	outlet.Slug = cmp.Or(draft.Slug, byName, slugOf(withoutEnding(host)), "media")
	return outlet
}

func firstAddress(draft press.Draft) string {
	if draft.SiteURL != "" {
		return draft.SiteURL
	}
	return draft.Feeds[0].URL
}

// withoutEnding drops a host's last label, unless the host is an IP address.
func withoutEnding(host string) string {
	if dot := strings.LastIndexByte(host, '.'); dot > 0 && len(press.Domains(host)) > 1 {
		return host[:dot]
	}
	return host
}

func slugOf(name string) string {
	const roomForNumber = 10
	slug := text.Slug(name)
	return strings.Trim(slug[:min(len(slug), maxSlug-roomForNumber)], "-")
}
