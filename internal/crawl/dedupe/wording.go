package dedupe

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/kiosque/kiosque/internal/text"
)

// likeness is how close two titles are.
type likeness int

const (
	unrelated likeness = iota
	// renumbered titles differ by a number, a day or a month, as two editions of a column do.
	renumbered
	reworded
	identical
)

func compareTitles(a, b string) likeness {
	if a == b {
		return identical
	}
	first, second := wordsOf(a), wordsOf(b)
	switch {
	case len(first) > 0 && slices.Equal(first, second):
		return identical
	case overlap(first, second) < 0.6:
		return unrelated
	case hasOwnNumber(first, second) && hasOwnNumber(second, first):
		return renumbered
	default:
		return reworded
	}
}

// Resemble reports whether two titles or descriptions could be versions of one text.
func Resemble(a, b string) bool { return a == b || overlap(wordsOf(a), wordsOf(b)) >= 0.5 }

func wordsOf(s string) []string {
	return strings.FieldsFunc(text.Fold(s), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// overlap returns the share of the shorter text's words that the other has too, small words aside.
func overlap(a, b []string) float64 {
	isSmall := func(word string) bool { return len(word) <= 3 && !isNumber(word) }
	a, b = slices.DeleteFunc(slices.Clone(a), isSmall), slices.DeleteFunc(slices.Clone(b), isSmall)
	if len(a) > len(b) {
		a, b = b, a
	}
	shared := 0
	for _, word := range a {
		if slices.Contains(b, word) {
			shared++
		}
	}
	return float64(shared) / float64(max(len(a), 1))
}

var calendarWords = strings.Fields(`lundi mardi mercredi jeudi vendredi samedi dimanche matin midi soir
	janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre`)

func isNumber(word string) bool { return word[0] >= '0' && word[0] <= '9' }

func hasOwnNumber(words, others []string) bool {
	return slices.ContainsFunc(words, func(word string) bool {
		return (isNumber(word) || slices.Contains(calendarWords, word)) && !slices.Contains(others, word)
	})
}

var (
	articleNumber = regexp.MustCompile(`\d{5,}`)
	liveLink      = regexp.MustCompile(`(?i)[/_-](direct|live)([/_.-]|$)`)
	liveTitle     = regexp.MustCompile(`^\W*(DIRECT|LIVE)\b|(?i:\ben direct\b|^\W*(direct|live)\s*[:.\]–-])`)
)

// namesOneArticle reports whether a path was made for one article: it holds its number or its
// headline. A standing page such as /edito holds neither.
func namesOneArticle(path string) bool {
	const headlineWords = 6
	return articleNumber.MatchString(path) || strings.Count(path[strings.LastIndexByte(path, '/')+1:], "-")+1 >= headlineWords
}
