package attribution

import (
	"regexp"
	"slices"
	"strings"

	"github.com/kiosque/kiosque/internal/text"
)

// words is a name or a passage without its case, accents and punctuation.
type words []string

var (
	// A plus sign is a word, or Canal+ would be any "Canal".
	word          = regexp.MustCompile(`[\pL\pN]+|\+`)
	listSeparator = regexp.MustCompile(`(?i)[,;/()&]|\s(?:et|[-–])\s`)
	parenthesis   = regexp.MustCompile(`\([^)]*\)`)

	articles   = []string{"le", "la", "les", "l"}
	domains    = []string{"fr", "com", "net", "org", "eu"}
	legalForms = []string{"sa", "sas", "sasu", "sarl", "eurl", "snc", "scop", "scic"}
)

func split(s string) words { return word.FindAllString(text.Fold(s), -1) }

// letters is the same for names that differ only in their spaces.
func (w words) letters() string { return strings.Join(w, "") }

// stem is the same for near spellings: with or without spaces, an article or a domain's ending.
func (w words) stem() string { return w.trim(articles, domains).letters() }

// tradeName returns a company's name as a sentence would give it, with no acronym or legal form.
func tradeName(company string) words {
	return split(parenthesis.ReplaceAllString(company, " ")).trim(legalForms, legalForms)
}

// trim drops the first and the last word if they are among some, but never the only one.
func (w words) trim(first, last []string) words {
	if len(w) > 1 && slices.Contains(last, w[len(w)-1]) {
		w = w[:len(w)-1]
	}
	if len(w) > 1 && slices.Contains(first, w[0]) {
		w = w[1:]
	}
	return w
}
