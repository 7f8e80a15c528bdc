// Package section tells an article's section and genre from where its publisher has filed it and
// how it has labelled it. It never goes by what the article seems to be about.
package section

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/text"
)

// Feed is the feed that brought an article.
type Feed struct{ URL, Title string }

// Of gives an article's section and genre. Either is empty when nothing says it.
func Of(link, title string, feed Feed) (press.Section, press.Genre) {
	article, folded := filingOf(link), text.Fold(title)
	section := cmp.Or(sectionAmong(article.labels), announcedSport(folded, article.name))
	genre := genreOf(article, folded)
	if section != "" && genre != "" {
		return section, genre
	}
	labels := feed.labels()
	return cmp.Or(section, sectionAmong(labels)), cmp.Or(genre, formAmong(labels))
}

// filing is what an address says of its document, in lower case and without accents.
type filing struct {
	labels []string // the subdomain and the folders, broadest first
	name   string   // the last part of the path
}

func filingOf(address string) filing {
	parsed, err := url.Parse(address)
	if err != nil {
		return filing{}
	}
	var filed filing
	if subdomain, domain, _ := strings.Cut(parsed.Hostname(), "."); strings.Contains(domain, ".") {
		filed.labels = []string{strings.ToLower(subdomain)}
	}
	parts := strings.Split(strings.Trim(text.Fold(parsed.Path), "/"), "/")
	last := len(parts) - 1
	filed.labels, filed.name = append(filed.labels, parts[:last]...), parts[last]
	return filed
}

// labels returns the parts of a feed's address, as in /rss/gazette_sport.xml, then those of its
// title, as in « La Gazette - Sport ».
func (f Feed) labels() []string {
	filed := filingOf(f.URL)
	labels := slices.AppendSeq(filed.labels, strings.FieldsFuncSeq(filed.name, isNameSeparator))
	for part := range strings.FieldsFuncSeq(strings.ReplaceAll(f.Title, " - ", "|"), isTitleSeparator) {
		labels = append(labels, text.Slug(part))
	}
	return labels
}

func isNameSeparator(r rune) bool { return r == '_' || r == '.' }

func isTitleSeparator(r rune) bool { return strings.ContainsRune("|:–—»>·", r) }

// isPlace allows a department's number or a postcode, as in essonne-91, but not the year of paris-2024.
func isPlace(label string) bool {
	const digitsInYear = 4
	name := strings.TrimRight(label, "0123456789")
	return len(label)-len(name) != digitsInYear && places[strings.TrimSuffix(name, "-")]
}

// sectionAmong returns the section of the broadest label that names one.
func sectionAmong(labels []string) press.Section {
	for _, label := range labels {
		if programmeFolders[label] {
			return ""
		}
		if section := sections[label]; section != "" {
			return section
		}
		if isPlace(label) {
			return press.SectionLocal
		}
	}
	return ""
}

// announcedSport recognises a sport that is set before the headline, as in « Rugby : … ». Some
// sites leave it out of the title, and keep it at the start of the address.
func announcedSport(title, name string) press.Section {
	if kicker, _, found := strings.Cut(title, ":"); found && sports[text.Slug(kicker)] {
		return press.SectionSport
	}
	if word, _, _ := strings.Cut(name, "-"); sports[word] && !strings.Contains(title, word) {
		return press.SectionSport
	}
	return ""
}
