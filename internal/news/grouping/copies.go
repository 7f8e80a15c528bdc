package grouping

import (
	"hash/fnv"
	"slices"
	"strings"
	"unicode"

	"github.com/kiosque/kiosque/internal/text"
)

// Calling a newsroom's own work a copy would be a wrong statement, so these are strict.
const (
	// minTitleTerms keeps apart short titles, which two newsrooms can both hit on.
	minTitleTerms = 6
	// minDescriptionTerms does the same for descriptions.
	minDescriptionTerms = 10
	// sameWording is the share of a description's pairs of terms in a row that the other must have.
	sameWording = 0.85
)

// markCopies finds the original of each article of some stories, and returns those for which it changed.
func markCopies(stories []*group) (changed []*article) {
	for _, story := range stories {
		for _, a := range story.articles {
			if original := a.original(); original != a.copyOf {
				a.copyOf, changed = original, append(changed, a)
			}
		}
	}
	return changed
}

// original returns the first article of its story with nearly its text, if that is another outlet's.
// The earlier articles of the story must have been marked.
func (a *article) original() int64 {
	story := a.in[Stories]
	for _, n := range a.neighbours {
		if n.in[Stories] != story || byTime(n.article, a) > 0 || !sameText(a, n.article) {
			continue
		}
		if n.copyOf != 0 {
			if first := story.find(n.copyOf); first != nil && first.outlet != a.outlet {
				return first.id
			}
		} else if n.outlet != a.outlet {
			return n.id
		}
	}
	// Among many copies, the nearest articles may all be later ones.
	if first := story.find(a.copyOf); first != nil && first.copyOf == 0 && first.outlet != a.outlet && sameText(a, first) {
		return first.id
	}
	return 0
}

func (g *group) find(id int64) *article {
	if id == 0 {
		return nil
	}
	if i := slices.IndexFunc(g.articles, func(a *article) bool { return a.id == id }); i >= 0 {
		return g.articles[i]
	}
	return nil
}

// sameText reports whether two articles have one title, or nearly one description. Papers often
// retitle a wire story and cut its first paragraph.
func sameText(a, b *article) bool {
	title, one := a.parts()
	if a.title == b.title && len(title) >= minTitleTerms {
		return true
	}
	_, other := b.parts()
	if len(one) > len(other) {
		one, other = other, one
	}
	if len(one) < minDescriptionTerms {
		return false
	}
	pairs, missing := len(one)-1, 0
	for i := range pairs {
		if !hasPair(other, one[i].term(), one[i+1].term()) {
			if missing++; float32(pairs-missing) < sameWording*float32(pairs) {
				return false
			}
		}
	}
	return true
}

// parts returns the tokens of an article's title and of its description.
func (a *article) parts() (title, description []token) {
	from, to := 0, len(a.tokens)
	for from < to && a.tokens[from].has(inTitle) {
		from++
	}
	for to > from && a.tokens[to-1].has(inLink) {
		to--
	}
	return a.tokens[:from], a.tokens[from:to]
}

func hasPair(tokens []token, first, second term) bool {
	for i := range len(tokens) - 1 {
		if tokens[i].term() == first && tokens[i+1].term() == second {
			return true
		}
	}
	return false
}

// hashLetters ignores what a house style changes in a title: case, accents, spaces and punctuation.
// Unlike terms, it keeps small words such as « ne… pas ».
func hashLetters(title string) uint32 {
	hash := fnv.New32a()
	for word := range strings.FieldsFuncSeq(text.Fold(title), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		_, _ = hash.Write([]byte(word)) // a hash takes anything
	}
	return hash.Sum32()
}
