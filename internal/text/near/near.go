// Package near says whether a list may mean an outlet by a name that is not quite the outlet's.
// What it finds is for an editor to confirm, so it prefers offering a stranger to missing a match.
package near

import (
	"regexp"
	"slices"
	"strings"

	"github.com/kiosque/kiosque/internal/text"
)

const (
	// shortestMisspelt keeps short names apart, where one letter makes another outlet: RFI and RFM.
	shortestMisspelt = 10
	shortestInitials = 3
)

var (
	// A plus sign is a word, or Canal+ would be any "Canal".
	word = regexp.MustCompile(`[\pL\pN]+|\+`)
	// trimming is what surrounds a name: the ends of a host, a parenthesis, the kind of service.
	trimming  = regexp.MustCompile(`^www\.|\.[a-z]{2,}/?$|\([^)]*\)|\s-\s+(newsletter|application)$`)
	separator = regexp.MustCompile(`\s[-–/]\s`)

	articles     = []string{"le", "la", "les", "l"}
	prepositions = []string{"de", "du", "des", "d", "et"}
)

func words(name string) []string {
	return word.FindAllString(trimming.ReplaceAllString(text.Fold(name), " "), -1)
}

// Key is the same for a name and for the host that is made of it: "Le Phare" and "www.lephare.fr".
func Key(name string) string { return strings.Join(words(name), "") }

// Keys returns the keys under which a list may have some names: each with any article, or with none.
func Keys(names ...string) []string {
	var keys []string
	for _, name := range names {
		bare := words(name)
		if len(bare) > 1 && slices.Contains(articles, bare[0]) {
			bare = bare[1:]
		}
		if stem := strings.Join(bare, ""); stem != "" {
			keys = append(keys, stem)
			for _, article := range articles {
				keys = append(keys, article+stem)
			}
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// Titles is a list of titles, ready to be searched.
type Titles []title

type title struct {
	written  string
	keys     []string
	initials string
}

// NewTitles prepares a list. A title such as "Le Phare - La Vigie" also goes by each of its parts.
func NewTitles(written []string) Titles {
	titles := make(Titles, len(written))
	for i, name := range written {
		titles[i] = title{name, Keys(append(separator.Split(name, -1), name)...), initials(name)}
	}
	return titles
}

// Resembling returns the titles that are one of some names but for an article, a host's ending or
// one letter, and those whose initials are one of the names.
func (t Titles) Resembling(names []string) []string {
	keys := make([]string, len(names))
	for i, name := range names {
		keys[i] = Key(name)
	}
	var found []string
	for _, title := range t {
		if slices.ContainsFunc(keys, title.resembles) {
			found = append(found, title.written)
		}
	}
	return found
}

func (t title) resembles(key string) bool {
	if len(key) >= shortestInitials && key == t.initials {
		return true
	}
	return slices.ContainsFunc(t.keys, func(own string) bool { return own == key || oneLetterApart(own, key) })
}

func initials(name string) string {
	var letters []rune
	for _, w := range words(name) {
		if !slices.Contains(articles, w) && !slices.Contains(prepositions, w) {
			letters = append(letters, []rune(w)[0])
		}
	}
	return string(letters)
}

// oneLetterApart reports whether two long keys differ by one letter added or changed. A digit is no slip.
func oneLetterApart(a, b string) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	if len(a) < shortestMisspelt || len(b)-len(a) > 1 {
		return false
	}
	for a != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return len(b) == 1 && !strings.ContainsAny(a+b, "0123456789")
}
