package press

import (
	"regexp"
	"slices"
	"strings"

	"github.com/kiosque/kiosque/internal/text"
)

var (
	titleSeparator = regexp.MustCompile(` [-–—|:·•»>/]+ |: `)
	// feedLabel matches the slug of a part of a title that names the feed, and not its outlet.
	feedLabel = regexp.MustCompile(`^((a-)?(la-)?une|accueil|(flux|fil)(-rss)?|rss|atom|feed|` +
		`(tou(te)?s?-)?(l-|les-)?(dernier(e)?s-)?(articles|actualites?|actus?|infos?)(-en-continu|-a-la-une)?)$`)
)

// TitleParts splits a feed's title, such as "Le Matin - À la une", at its separators.
func TitleParts(title string) []string { return titleSeparator.Split(title, 8) }

// NameInTitle returns the name of the outlet at an address, as the title of one of its feeds gives it.
func NameInTitle(title, address string) string {
	parts := TitleParts(title)
	if i := slices.IndexFunc(parts, func(part string) bool { return SpellsSite(part, SiteOf(address)) }); i >= 0 && !SharedHost(address) {
		return parts[i]
	}
	if parts = slices.DeleteFunc(parts, func(part string) bool { return feedLabel.MatchString(text.Slug(part)) }); len(parts) == 1 {
		return parts[0]
	}
	return title
}

// SpellsSite reports whether a name is the site's domain, give or take an article and the ending.
func SpellsSite(name, site string) bool {
	label, _, _ := strings.Cut(site, ".")
	name, site, label = squeeze(name), squeeze(site), squeeze(label)
	return name != "" && slices.ContainsFunc([]string{"", "l", "le", "la", "les", "the"}, func(article string) bool {
		return name == article+label || name == article+site
	})
}

// squeeze keeps letters and digits alone, in lower case and without accents.
func squeeze(s string) string { return strings.ReplaceAll(text.Slug(s), "-", "") }
