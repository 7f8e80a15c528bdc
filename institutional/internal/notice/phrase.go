package notice

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// phrase is a piece of the page beside its key: the same text in lower-case
// ASCII, one byte per character. Patterns are written for the key, so they
// need not spell out accents, case or kinds of apostrophe, and a position in
// the key is a position in the text.
type phrase struct {
	runes []rune
	key   string
}

func newPhrase(s string) phrase {
	runes := []rune(s)
	key := make([]byte, len(runes))
	for i, r := range runes {
		key[i] = fold(r)
	}
	return phrase{runes, string(key)}
}

// fold gives "n°" the key "no", and "€" the only capital letter, "E".
func fold(r rune) byte {
	if r >= utf8.RuneSelf {
		switch r {
		case '’', '‘', 'ʼ':
			return '\''
		case '–', '—', '‑', '•', '·':
			return '-'
		case '«', '»', '“', '”':
			return '"'
		case '°', 'º':
			return 'o'
		case '€':
			return 'E'
		case '℅':
			return '|'
		}
		r, _ = utf8.DecodeRune(norm.NFD.PropertiesString(string(r)).Decomposition())
		if r >= utf8.RuneSelf {
			return '~'
		}
	}
	return byte(unicode.ToLower(r))
}

func (p phrase) String() string    { return string(p.runes) }
func (p phrase) from(i int) phrase { return phrase{p.runes[i:], p.key[i:]} }
func (p phrase) upTo(i int) phrase { return phrase{p.runes[:i], p.key[:i]} }

func (p phrase) has(pattern *regexp.Regexp) bool { return pattern.MatchString(p.key) }

func (p phrase) capitalised() bool { return p.key != "" && unicode.IsUpper(p.runes[0]) }

// before returns what precedes the pattern, or all of p without it.
func (p phrase) before(pattern *regexp.Regexp) phrase {
	if at := pattern.FindStringIndex(p.key); at != nil {
		return p.upTo(at[0])
	}
	return p
}

// after returns what follows the pattern, or all of p without it.
func (p phrase) after(pattern *regexp.Regexp) (rest phrase, found bool) {
	if at := pattern.FindStringIndex(p.key); at != nil {
		return p.from(at[1]), true
	}
	return p, false
}

func (p phrase) split(separator *regexp.Regexp) []phrase {
	var parts []phrase
	start := 0
	for _, at := range separator.FindAllStringIndex(p.key, -1) {
		parts = append(parts, p.upTo(at[0]).from(start))
		start = at[1]
	}
	return append(parts, p.from(start))
}

// trim drops the punctuation around a value.
func (p phrase) trim() phrase {
	const punctuation = ` :;,.-"*|`
	p = p.upTo(len(strings.TrimRight(p.key, punctuation)))
	return p.from(len(p.key) - len(strings.TrimLeft(p.key, punctuation)))
}

func (p phrase) wordCount() int { return strings.Count(p.key, " ") + 1 }

// words returns the words of s as a key, each between spaces, so that
// strings.Contains compares whole words.
func words(s string) string {
	return " " + strings.Join(strings.FieldsFunc(newPhrase(s).key, func(r rune) bool {
		return !unicode.IsLower(r) && !unicode.IsDigit(r)
	}), " ") + " "
}

// sameName reports whether one name is the other or a longer form of it.
func sameName(a, b string) bool {
	a, b = words(a), words(b)
	return strings.Contains(a, b) || strings.Contains(b, a)
}
