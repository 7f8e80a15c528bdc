package text

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Article is what helps to tell an article's words from those that point to it. Either field may be empty.
type Article struct {
	Title string // as Clean leaves it
	Link  string
}

// Description returns the opening of a fragment of HTML as plain text of at most maxRunes characters.
// It keeps the article's own words: no signature of a publishing system, caption, credit, invitation
// to read on or repeated passage. It is empty if there is nothing else.
func (a Article) Description(markup string, maxRunes int) string {
	maxPassages := maxRunes / 2 // no more would fit; it bounds the cost of a text made of repeats
	var (
		kept        prose
		lastCaption bool
		count       int
	)
	for p := range passages(markup) {
		words := finish(a.withoutClosingLinks(p))
		if count++; count > maxPassages || opensRelatedArticles(words) {
			break
		}
		words = a.withoutBoilerplate(words)
		uncredited := withoutCredits(words)
		if uncredited == "" {
			continue
		}
		if lastCaption {
			kept = nil
		}
		// A credited line under the opening picture is its caption, unless it is all that there is.
		lastCaption = len(kept) == 0 && p.afterImage && uncredited != words && len(words) <= longestCaption
		if kept.add(uncredited, maxRunes); !lastCaption && kept.length() > maxRunes {
			break
		}
	}
	description := strings.Join(kept, " ")
	if !hasWords(description) {
		return ""
	}
	return Truncate(Clean(description), maxRunes)
}

const (
	longestCaption = 250 // bytes
	// A shorter sentence, in bytes, may be repeated for effect.
	shortestRepeat = 30
)

// prose is a description's sentences.
type prose []string

// length counts the characters that the sentences make once joined.
func (p *prose) length() int {
	length := len(*p) - 1
	for _, sentence := range *p {
		length += utf8.RuneCountInString(sentence)
	}
	return length
}

// add appends what is new in a passage, until there are more than enough characters.
func (p *prose) add(words string, enough int) {
	if half := len(words) / 2; words[half] == ' ' && words[:half] == words[half+1:] && isPhrase(words[:half]) {
		words = words[:half]
	}
	if len(*p) > 0 {
		sofar := strings.Join(*p, " ")
		if isPhrase(words) && (slices.Contains(*p, words) || words == sofar) {
			return
		}
		// A teaser, whole or cut short, is often followed by the text that it was taken from.
		if teaser := strings.TrimRight(sofar, " .…[]()"); len(teaser) >= shortestRepeat && strings.HasPrefix(words, teaser) {
			*p = nil
		}
	}
	length := p.length()
	for sentence := range sentences(words) {
		if len(sentence) >= shortestRepeat && slices.Contains(*p, sentence) {
			continue
		}
		*p = append(*p, sentence)
		if length += 1 + utf8.RuneCountInString(sentence); length > enough {
			return
		}
	}
}

func sentences(words string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for words != "" {
			end := sentenceEnd(words)
			if !yield(words[:end]) {
				return
			}
			words = strings.TrimPrefix(words[end:], " ")
		}
	}
}

// sentenceEnd returns the length of the first sentence. The full stop of "M." or "av." ends none.
func sentenceEnd(words string) int {
	wordStart := 0
	for i := 1; i < len(words); i++ {
		if words[i] != ' ' {
			continue
		}
		if c := words[i-1]; c == '!' || c == '?' || c == '.' && i-wordStart > len("av.") {
			return i
		}
		wordStart = i + 1
	}
	return len(words)
}

func isPhrase(s string) bool { return strings.Count(s, " ") >= 2 }

func hasWords(s string) bool {
	return strings.ContainsFunc(s, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}
