package naming

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kiosque/kiosque/internal/text"
)

// phrase is a run of words that could be a name.
type phrase struct {
	text   string // as the title spells it
	key    string // what « Incendie à Valmore » and « incendies de Valmore » have in common
	words  int    // less its grammar
	kicker bool   // it is all that stands before the title's colon
	noun   bool   // it has the form of a noun phrase
	proper bool   // all of its words have capitals
	broad  bool   // none of its words tells one affair from another
	cut    bool   // the title completes its last word
}

type word struct {
	folded     string
	start, end int
	capital    bool
	number     bool
}

func (w word) isGrammar() bool { return grammar[w.folded] && (!w.capital || w.start == 0) }

const maxWords = 7

var (
	// label is a genre that opens a title, as in « DIRECT. » or « EN IMAGES - ».
	label      = regexp.MustCompile(`^(?:\[[^\]]*\]|[\p{Lu} '’]{4,}(?:[.,]| [-–—|])|(?i:(?:en )?(?:direct|vid[ée]o|images)|entretien|reportage|r[ée]cit|analyse|enquête|tribune|portrait) ?[.:,])\s*`)
	adjective  = regexp.MustCompile(`^\pL{3,}([^lt]ique|tique|aire|ale?|aux|[iu]el|[iu]elle|ien|[ai]e?nne|if|ive|euse)s?$`)
	infinitive = regexp.MustCompile(`^\pL{3,}[^i]er$`)
	// quotedName is two or three words in quotation marks, as are the names of works and movements.
	quotedName = regexp.MustCompile(`[«"“] ?(\p{Lu}[\pL'’-]*(?: [\pL'’-]+){1,2}) ?[»"”]`)
	// pause is punctuation that no name runs across.
	pause = regexp.MustCompile(`[:,;!?…«»"“”()|]|\.(\s|$)|\s[-–—]\s`)
	// spelling keeps a hyphenated word whole, and makes a word of an elided article.
	spelling = regexp.MustCompile(`(?i:(?:[cdjlmnst]|qu|jusqu)['’])|[\pL\pN]+(?:[-./'’&][\pL\pN]+)*`)
)

// phrasesOf returns every phrase of a title, from its start.
func phrasesOf(title string) []phrase {
	title = label.ReplaceAllString(strings.Join(strings.Fields(title), " "), "")
	quoted := quotedName.FindAllStringSubmatch(title, -1)
	var phrases []phrase
	for i, clause := range pause.Split(title, -1) {
		clause = strings.TrimSpace(clause)
		isKicker := i == 0 && strings.HasPrefix(strings.TrimSpace(strings.TrimPrefix(title, clause)), ":")
		isQuoted := slices.ContainsFunc(quoted, func(match []string) bool { return match[1] == clause })
		words := wordsOf(clause)
		for from := range words {
			for to := from + 1; to <= min(len(words), from+maxWords); to++ {
				if isWhole(words, from, to) {
					p := phraseAt(clause, words[from:to])
					fills := from == 0 && to == len(words)
					p.kicker, p.noun = fills && isKicker, (fills && isQuoted) || isNounPhrase(words, from, to, i == 0)
					p.cut = goesOn(words, to)
					phrases = append(phrases, p)
				}
			}
		}
	}
	return phrases
}

func wordsOf(clause string) []word {
	var words []word
	for _, at := range spelling.FindAllStringIndex(clause, -1) {
		initial, _ := utf8.DecodeRuneInString(clause[at[0]:])
		w := word{text.Fold(clause[at[0]:at[1]]), at[0], at[1], unicode.IsUpper(initial), unicode.IsDigit(initial)}
		if w.start > 0 && clause[w.start:w.end] == "A" {
			w.folded = "A" // a letter, as in « Série A », and not the preposition
		}
		words = append(words, w)
	}
	return words
}

func phraseAt(clause string, words []word) phrase {
	p := phrase{text: clause[words[0].start:words[len(words)-1].end], proper: true, broad: true, key: " "}
	for _, w := range words {
		if !grammar[w.folded] {
			p.key += strings.TrimSuffix(w.folded, "s") + " "
			p.broad = p.broad && broad[w.folded]
		}
		if !w.isGrammar() && !particles[w.folded] {
			p.words, p.proper = p.words+1, p.proper && w.capital
		}
	}
	return p
}

// isWhole reports whether a run of words has no loose end: no grammar, and no half of a proper name.
func isWhole(words []word, from, to int) bool {
	first, last := words[from], words[to-1]
	if grammar[first.folded] || grammar[last.folded] || (first.number && to-from > 1) {
		return false
	}
	inName := func(w word) bool { return (w.capital && !w.isGrammar()) || particles[w.folded] }
	cutBefore := from > 0 && inName(first) && inName(words[from-1])
	cutAfter := to < len(words) && inName(last) && (inName(words[to]) || (to-from == 1 && isAdjective(words[to])))
	return !cutBefore && !cutAfter
}

// goesOn reports whether a run of words ends with a common noun that the next ones complete, as does
// « hausse du prix » in « hausse du prix du pain ».
func goesOn(words []word, to int) bool {
	last := words[to-1]
	return to < len(words) && !last.capital && !last.number && (complements[words[to].folded] || isAdjective(words[to]))
}

// isNounPhrase accepts a proper name, or a noun followed by names, years and complements, as in
// « taxe Zucman » and « réforme des retraites ». Any other word may be a verb.
func isNounPhrase(words []word, from, to int, opensTitle bool) bool {
	first := words[from]
	if to-from == 1 {
		return first.capital && (from > 0 || !opensTitle)
	}
	if !first.capital && (from == 0 || !definite[words[from-1].folded]) {
		return false
	}
	for i := from + 1; i < to; i++ {
		w, before := words[i], words[i-1]
		switch {
		case particles[w.folded]:
		case w.isGrammar():
			// « et » joins only names.
			if !joiners[w.folded] || (w.folded == "et" && (!before.capital || !words[i+1].capital)) {
				return false
			}
		case w.number:
			// In « record en 2025 » the year is only a date.
			if before.folded == "en" || (len(w.folded) != len("2026") && !before.capital) {
				return false
			}
		case w.capital:
		case complements[before.folded] || before.folded == "en":
			if infinitive.MatchString(w.folded) {
				return false
			}
		// What follows a full name is its verb, whatever its ending.
		case !isAdjective(w) || (before.capital && i-1 > from):
			return false
		}
	}
	// A common word that follows may be the adjective that completes it.
	last := words[to-1]
	return last.capital || last.number || to == len(words) || !isAdjective(words[to])
}

// isAdjective goes by the endings that few verbs have.
func isAdjective(w word) bool { return !w.capital && adjective.MatchString(w.folded) }

func capitalise(s string) string {
	initial, size := utf8.DecodeRuneInString(s)
	return string(unicode.ToUpper(initial)) + s[size:]
}
