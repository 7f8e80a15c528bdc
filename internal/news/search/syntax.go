package search

import (
	"regexp"
	"strings"
)

// A term is a word, a compound such as « porte-parole », or a phrase.
type term struct {
	words    []string
	quoted   bool
	excluded bool
	afterOr  bool
	// afterArticle says that it follows a small word with a capital, as in « Le Monde ».
	afterArticle bool
}

// termPattern matches a phrase, whose closing mark may be missing, or else what stands between two
// separators. A comma separates unless a digit follows it. A dash that starts either is a minus sign.
var termPattern = regexp.MustCompile(`(-?)(?:["“”„«]([^"“”»]*)["“”»]?|((?:[^\s\pZ"“”„«»,;/+]|,\d)+))`)

// readTerms never fails: what is not syntax is words, and what is neither is ignored.
func readTerms(query string) []term {
	var terms []term
	afterOr, afterArticle := false, false
	matches := termPattern.FindAllStringSubmatch(query, -1)
	for i, match := range matches {
		minus, phrase, bare := match[1], match[2], match[3]
		t := term{words: words(phrase + bare), quoted: phrase != "", excluded: minus != "", afterOr: afterOr, afterArticle: afterArticle}
		switch {
		case len(t.words) == 0:
		case strings.EqualFold(match[0], "or") && len(terms) > 0 && i < len(matches)-1: // elsewhere it is gold
			afterOr = true
		default:
			terms = append(terms, t.withoutElision(bare))
			afterOr, afterArticle = false, t.isSmall() && isCapitalised(bare) && !isAllCapitals(bare)
		}
	}
	return terms
}

var elision = regexp.MustCompile(`(?i)^\PL*(?:[cdjlmnst]|(?:jus|lors|puis)?qu)['’‘ʼ]\pL`)

// withoutElision drops the « l' » of a term that was typed as bare.
func (t term) withoutElision(bare string) term {
	if elision.MatchString(bare) && len(t.words) > 1 {
		t.words = t.words[1:]
	}
	return t
}

// isSmall reports whether the term is an article, a preposition or the like, standing alone.
func (t term) isSmall() bool {
	word := t.words[0]
	return !t.quoted && len(t.words) == 1 && lexicon().small[keyOf(word)] && !isName(word)
}
