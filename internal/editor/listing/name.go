package listing

import (
	"slices"
	"strings"

	"github.com/kiosque/kiosque/internal/press"
)

// nameFromTitles finds an outlet's name in its feeds' titles, or returns "" if they do not tell it.
func nameFromTitles(outlet press.Draft) string {
	var titles, parts []string
	for _, feed := range outlet.Feeds {
		if feed.Title != "" && !strings.Contains(feed.Title, "://") {
			titles = append(titles, feed.Title)
			parts = append(parts, press.TitleParts(feed.Title)...)
		}
	}
	site := ""
	if home := homeOf(outlet); !press.SharedHost(home) {
		site = press.SiteOf(home)
	}
	if i := slices.IndexFunc(parts, func(part string) bool { return press.SpellsSite(part, site) }); i >= 0 {
		return parts[i]
	}
	if len(titles) == 1 {
		return press.NameInTitle(titles[0], homeOf(outlet))
	}
	if part, count := commonest(parts); 2*count > len(titles) {
		return part
	}
	return openingThatSpells(site, parts)
}

// commonest returns the most frequent part; of equals, the first.
func commonest(parts []string) (best string, count int) {
	counts := make(map[string]int)
	for _, part := range parts {
		counts[part]++
	}
	for _, part := range parts {
		if counts[part] > count {
			best, count = part, counts[part]
		}
	}
	return best, count
}

// openingThatSpells finds "Le Phare" in "Le Phare Sport", given lephare.fr.
func openingThatSpells(site string, parts []string) string {
	const longestName = 6 // words
	for _, part := range parts {
		words := strings.Fields(part)
		for n := range min(len(words), longestName) {
			if opening := strings.Join(words[:n+1], " "); press.SpellsSite(opening, site) {
				return opening
			}
		}
	}
	return ""
}
