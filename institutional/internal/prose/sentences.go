package prose

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// abbreviations are the words whose full stop ends no sentence.
var abbreviations = []string{
	"mm", "mr", "mme", "mmes", "mlle", "me", "dr", "pr", "st", "ste", "av", "bd", "boul", "art", "al", "cf", "ex",
	"tél", "tel", "no", "n°", "vol", "réf", "bât", "env", "resp", "dir", "rcs",
}

// Sentences splits French text into sentences. It does not cut at a title, an
// initial, a dotted acronym or inside a number.
func Sentences(text string) []string {
	var sentences []string
	add := func(sentence string) {
		sentence = strings.TrimSpace(sentence)
		if sentence != "" {
			sentences = append(sentences, sentence)
		}
	}
	start := 0
	for i, r := range text {
		if i < start || !strings.ContainsRune(".!?…", r) {
			continue
		}
		end := i + utf8.RuneLen(r)
		for _, closer := range []string{" »", "»", "”", `"`, ")"} {
			if strings.HasPrefix(text[end:], closer) {
				end += len(closer)
			}
		}
		if opensSentence(text[end:]) && (r != '.' || !abbreviated(text[start:i])) {
			add(text[start:end])
			start = end
		}
	}
	add(text[start:])
	return sentences
}

func opensSentence(rest string) bool {
	rest, spaced := strings.CutPrefix(rest, " ")
	first, _ := utf8.DecodeRuneInString(rest)
	return spaced && (unicode.IsUpper(first) || strings.ContainsRune("«“", first))
}

// abbreviated reports whether the full stop after s belongs to its last word.
func abbreviated(s string) bool {
	word := s[strings.LastIndexAny(s, " (")+1:]
	initial := word[strings.LastIndexAny(word, ".-")+1:]
	if r, size := utf8.DecodeRuneInString(initial); size == len(initial) && unicode.IsUpper(r) {
		return true
	}
	return slices.Contains(abbreviations, strings.ToLower(word))
}
