package headline

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/kiosque/kiosque/internal/text"
)

// Words returns the distinct telling words of a title, folded and cut short so that their endings do not count.
func Words(title string) []string {
	const minLength, stemLength = 3, 6
	var words []string
	for word := range strings.FieldsFuncSeq(text.Fold(title), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if len(word) >= minLength && !slices.Contains(grammar, word) {
			words = append(words, strings.TrimSuffix(word[:min(len(word), stemLength)], "s"))
		}
	}
	slices.Sort(words)
	return slices.Compact(words)
}

var grammar = strings.Fields(`les des une aux ces son ses leur leurs cet cette qui que dont pas plus est sont ont ete
	par pour sur sous avec sans dans chez vers entre contre depuis apres avant selon mais elle ils nous vous tout`)

// usage says, for each word, how lately each outlet used it: 1 at the time of the story's last article.
type usage map[string]map[int64]float64

// usageOf takes articles newest first. A copy repeats its source's words, and so adds nothing to them.
func usageOf(articles []Article) usage {
	used := usage{}
	for _, a := range articles {
		if a.Copy {
			continue
		}
		for _, word := range Words(a.Title) {
			if used[word] == nil {
				used[word] = map[int64]float64{}
			}
			used[word][a.Outlet] = max(used[word][a.Outlet], Decay(articles[0].At.Sub(a.At), halfLife))
		}
	}
	return used
}

// likeness is how much of a title other outlets say too. It is above zero.
func (u usage) likeness(a Article) float64 {
	const floor = 0.1
	words, shared := Words(a.Title), 0.0
	for _, word := range words {
		for outlet, weight := range u[word] {
			if outlet != a.Outlet {
				shared += weight
			}
		}
	}
	// Rounded, because a sum over a map differs in its last digits from one run to the next.
	return floor + math.Round(1e6*shared/math.Sqrt(float64(len(words)+1)))/1e6
}

// likenesses says, by article, how typical of its story a title is.
type likenesses map[int64]float64

// likenessesOf takes articles newest first. A title is also as typical as any other, as far as it has the same
// words. Otherwise the newest, which has only older ones to agree with, would lose to the title that it updates,
// and a source to its copy.
func likenessesOf(articles []Article) likenesses {
	usage := usageOf(articles)
	words, own := make([][]string, len(articles)), make([]float64, len(articles))
	for i, a := range articles {
		words[i], own[i] = Words(a.Title), usage.likeness(a)
	}
	all := likenesses{}
	for i, a := range articles {
		best := own[i]
		for j := range articles {
			if own[j] > best {
				best = max(best, own[j]*overlap(words[i], words[j]))
			}
		}
		all[a.ID] = best
	}
	return all
}

func (l likenesses) greatest(articles []Article) (most float64) {
	for _, a := range articles {
		most = max(most, l[a.ID])
	}
	return most
}

// overlap is the share of two titles' words that both have.
func overlap(a, b []string) float64 {
	both := 0
	for _, word := range a {
		if slices.Contains(b, word) {
			both++
		}
	}
	return float64(both) / float64(max(1, len(a)+len(b)-both))
}
