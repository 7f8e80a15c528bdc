package attribution

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kiosque/kiosque/internal/text"
)

// minAcronym leaves out pairs of initials, which too many names share.
const minAcronym = 3

var (
	ofWords    = []string{"de", "du", "des", "d"}
	smallWords = slices.Concat(articles, ofWords, []string{"et", "en", "a", "au", "aux", "sur", "un", "une"})
)

// addShortForms indexes a name by its acronyms and by its start: La Dépêche du Midi is often "La Dépêche".
func (x *Index) addShortForms(e entry) {
	if e.isCompany {
		return
	}
	for _, acronym := range e.words.acronyms() {
		x.byAcronym[acronym] = append(x.byAcronym[acronym], e)
	}
	if of := slices.IndexFunc(e.words, func(w string) bool { return slices.Contains(ofWords, w) }); of >= 2 {
		start := e.words[:of].stem()
		x.byStem[start] = append(x.byStem[start], e)
	}
}

// abbreviated returns the names that a subject is the acronym of, and those that are its acronym.
func (x *Index) abbreviated(subject string) []entry {
	var found []entry
	if stem := split(subject).stem(); inCapitals(subject, stem) {
		found = slices.Clone(x.byAcronym[stem])
	}
	for _, acronym := range split(subject).acronyms() {
		for _, e := range x.byStem[acronym] {
			if inCapitals(e.name, acronym) {
				found = append(found, e)
			}
		}
	}
	return found
}

func inCapitals(name, letters string) bool {
	return strings.Contains(strings.ReplaceAll(name, ".", ""), strings.ToUpper(letters))
}

// acronyms returns a name's initials with its small words, as in JDD, and without, as in DNA.
func (w words) acronyms() []string {
	var all, main []rune
	for _, word := range w.trim(articles, domains) {
		initial, _ := utf8.DecodeRuneInString(word)
		all = append(all, initial)
		if !slices.Contains(smallWords, word) {
			main = append(main, initial)
		}
	}
	both := slices.Compact([]string{string(all), string(main)})
	return slices.DeleteFunc(both, func(acronym string) bool { return utf8.RuneCountInString(acronym) < minAcronym })
}

// namingPassages cuts prose at each article that leads to a word in lower case, so that
// "dans le monde" and "l'opinion publique" name no newspaper. "de la" may be inside a name, and stays.
func namingPassages(prose string) []words {
	written := word.FindAllString(prose, -1)
	passages := []words{nil}
	for i, w := range written {
		folded, last := text.Fold(w), len(passages)-1
		if i+1 < len(written) && slices.Contains(articles, folded) && startsInLowerCase(written[i+1]) && !continuesName(written[:i]) {
			passages = append(passages, nil)
			continue
		}
		passages[last] = append(passages[last], folded)
	}
	return passages
}

// continuesName reports whether some words end like "Journal de".
func continuesName(before []string) bool {
	n := len(before)
	return n >= 2 && before[n-1] == "de" && !startsInLowerCase(before[n-2])
}

func startsInLowerCase(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsLower(first)
}
