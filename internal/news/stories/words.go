package stories

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/french"

	"github.com/kiosque/kiosque/internal/text"
)

// term is the number, in a vocabulary, of a stem or of two in a row.
type term int32

const noTerm term = -1

// stemLength cuts long stems, which brings a noun and its verb together where the stemmer does not.
const stemLength = 7

// word is a word that carries meaning, as it stands in a passage.
type word struct {
	term    term
	capital bool
	opening bool // of a sentence, where a capital says nothing
	linked  bool // to the word before, by a space or a hyphen alone
}

// vocabulary numbers the terms of a window, and learns from their capitals which are names.
type vocabulary struct {
	byWord map[string]term
	byStem map[string]term
	byPair map[[2]term]term
	cases  []capitals // by term
}

// capitals counts how often a term stood where case tells something, and how often it then had a capital.
type capitals struct{ told, capitalised int32 }

func newVocabulary() *vocabulary {
	return &vocabulary{byWord: map[string]term{}, byStem: map[string]term{}, byPair: map[[2]term]term{}}
}

func (v *vocabulary) size() int { return len(v.cases) }

// read returns a passage's words, less the empty ones.
func (v *vocabulary) read(passage string) []word {
	var words []word
	afterWord := false
	for first := true; ; first = false {
		gap, spelling, rest := nextWord(passage)
		if spelling == "" {
			return words
		}
		initial, _ := utf8.DecodeRuneInString(spelling)
		w := word{
			term: v.termOf(spelling), capital: unicode.IsUpper(initial),
			opening: first || strings.ContainsAny(gap, `.!?:|«"“…`), linked: afterWord && (gap == " " || gap == "-"),
		}
		if passage, afterWord = rest, w.term != noTerm; afterWord {
			v.learn(w)
			words = append(words, w)
		}
	}
}

func nextWord(passage string) (gap, spelling, rest string) {
	inWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	from := strings.TrimLeftFunc(passage, func(r rune) bool { return !inWord(r) })
	rest = strings.TrimLeftFunc(from, inWord)
	return passage[:len(passage)-len(from)], from[:len(from)-len(rest)], rest
}

func (v *vocabulary) learn(w word) {
	if w.opening {
		return
	}
	v.cases[w.term].told++
	if w.capital {
		v.cases[w.term].capitalised++
	}
}

func (v *vocabulary) termOf(spelling string) term {
	t, known := v.byWord[spelling]
	if known {
		return t
	}
	t = noTerm
	if utf8.RuneCountInString(spelling) > 1 && !emptyWords[text.Fold(spelling)] {
		t = number(v, v.byStem, stemOf(spelling))
	}
	v.byWord[spelling] = t
	return t
}

func (v *vocabulary) pairOf(first, second term) term {
	return number(v, v.byPair, [2]term{first, second})
}

// number returns a key's term, which it adds to the vocabulary if need be.
func number[Key comparable](v *vocabulary, terms map[Key]term, key Key) term {
	t, known := terms[key]
	if !known {
		t = term(v.size())
		terms[key], v.cases = t, append(v.cases, capitals{})
	}
	return t
}

func stemOf(spelling string) string {
	env := snowballstem.NewEnv(strings.ToLower(spelling))
	french.Stem(env)
	stem := []rune(text.Fold(env.Current()))
	return string(stem[:min(len(stem), stemLength)])
}

// nameness is how much a term behaves like the name of a person, a place or a body, from 0 to 1.
func (v *vocabulary) nameness(t term) float64 {
	return float64(v.cases[t].capitalised) / (float64(v.cases[t].told) + 0.5)
}

func (v *vocabulary) isName(w word) bool {
	return w.capital && (!w.opening || v.nameness(w.term) > 0.5)
}
