// Package text turns what publishers send into plain text and addresses that
// are safe to store, compare and show.
package text

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"
)

// Storable reports whether PostgreSQL can take s as text.
func Storable(s string) bool { return utf8.ValidString(s) && !strings.ContainsRune(s, 0) }

// Clean returns s as valid UTF-8 in normal form C, without control characters,
// its white space (no-break spaces included) collapsed and trimmed. Invalid
// bytes become U+FFFD. The controls U+0080 to U+009F become the Windows
// punctuation that they were before it was taken for Latin-1. Text that is
// already clean costs no allocation.
func Clean(s string) string {
	if !isTidy(s) {
		s = tidy(s)
	}
	return Composed(s)
}

// Composed returns s in normal form C.
func Composed(s string) string {
	for _, r := range s {
		if !standsAlone(r) {
			return norm.NFC.String(s)
		}
	}
	return s
}

// standsAlone reports the Latin letters and the common punctuation, which normal form C leaves as they are.
func standsAlone(r rune) bool {
	const firstCombiningMark = '\u0300'
	return r < firstCombiningMark || ('‐' <= r && r <= '…')
}

func isTidy(s string) bool {
	afterSpace := true
	for _, r := range s {
		switch {
		case r > ' ' && r < unicode.MaxASCII:
		case r == ' ' && !afterSpace:
		case r == utf8.RuneError, unicode.IsSpace(r), isInvisible(r):
			return false
		}
		afterSpace = r == ' '
	}
	return !afterSpace || s == ""
}

func tidy(s string) string {
	var out strings.Builder
	out.Grow(len(s))
	spaceDue := false
	for _, r := range s {
		if r >= 0x80 && r <= 0x9f {
			if r = charmap.Windows1252.DecodeByte(byte(r)); r == utf8.RuneError {
				continue
			}
		}
		switch {
		case unicode.IsSpace(r):
			spaceDue = out.Len() > 0
		case !isInvisible(r):
			if spaceDue {
				out.WriteByte(' ')
				spaceDue = false
			}
			out.WriteRune(r)
		}
	}
	return out.String()
}

// isInvisible reports control characters, and the soft hyphen, zero-width space
// and byte-order mark, which split a word for search without showing.
func isInvisible(r rune) bool {
	return unicode.IsControl(r) || r == '\u00ad' || r == '\u200b' || r == '\ufeff'
}

// Truncate shortens s to at most maxRunes characters, the final ellipsis
// included. It cuts between words if that loses little.
func Truncate(s string, maxRunes int) string {
	const longestWord = 30 // bytes
	if maxRunes <= 0 {
		return ""
	}
	if len(s) <= maxRunes || len(firstRunes(s, maxRunes)) == len(s) {
		return s
	}
	kept := firstRunes(s, maxRunes-1)
	if space := strings.LastIndexByte(s[:len(kept)+1], ' '); space > 0 && len(kept)-space <= longestWord {
		kept = kept[:space]
	}
	return strings.TrimRight(kept, " ,;:.…") + "…"
}

func firstRunes(s string, count int) string {
	for i := range s {
		if count == 0 {
			return s[:i]
		}
		count--
	}
	return s
}

// Fold returns s in a form fit for comparing French: lower case, no accents,
// ligatures spelt out and apostrophes straight.
func Fold(s string) string {
	var out strings.Builder
	out.Grow(len(s))
	for _, r := range s {
		switch {
		case r < utf8.RuneSelf:
			out.WriteRune(unicode.ToLower(r))
		case int(r) < len(foldedLatin):
			out.WriteString(foldedLatin[r])
		default:
			out.WriteString(foldRune(r))
		}
	}
	return out.String()
}

// foldedLatin spares French letters the cost of foldRune.
var foldedLatin = func() (folded ['œ' + 1]string) {
	for r := range rune(len(folded)) {
		folded[r] = foldRune(r)
	}
	return folded
}()

func foldRune(letter rune) string {
	var out strings.Builder
	for _, r := range norm.NFD.String(string(unicode.ToLower(letter))) {
		switch {
		case r == 'œ':
			out.WriteString("oe")
		case r == 'æ':
			out.WriteString("ae")
		case r == '’', r == '‘', r == 'ʼ':
			out.WriteByte('\'')
		case !unicode.Is(unicode.Mn, r):
			out.WriteRune(r)
		}
	}
	return out.String()
}

// Slug returns the ASCII letters and digits of Fold(s), words joined by
// hyphens. It is empty if s has none.
func Slug(s string) string {
	return strings.Join(strings.FieldsFunc(Fold(s), func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '0' || r > '9')
	}), "-")
}
