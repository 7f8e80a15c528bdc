package search

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/kiosque/kiosque/internal/text"
)

// A change to this file changes what is stored, and calls for a migration that indexes the articles again.

// maxKeyBytes keeps a key far below the length that PostgreSQL refuses.
const maxKeyBytes = 100

// homographs are the words that only an accent before their last letter keeps from another common
// word, by their spelling without accents.
var homographs = byFolding("maïs côte côtes côté côtés tâche tâches pêche pêches pêché pêchés " +
	"sûr sûre sûrs sûres mûr mûre mûrs mûres dû jeûne jeûnes mât mâts où dès")

func byFolding(words string) map[string][]string {
	groups := map[string][]string{}
	for word := range strings.FieldsSeq(words) {
		groups[text.Fold(word)] = append(groups[text.Fold(word)], word)
	}
	return groups
}

// eachWord splits a passage at everything but letters and digits, so at apostrophes and hyphens too.
func eachWord(passage string) iter.Seq[string] {
	return strings.FieldsFuncSeq(text.Composed(passage), func(r rune) bool { return !inWord(r) })
}

func words(passage string) []string { return slices.Collect(eachWord(passage)) }

func inWord(r rune) bool {
	const letterApostrophe = 'ʼ'
	return (unicode.IsLetter(r) && r != letterApostrophe) || unicode.IsDigit(r)
}

// keyOf returns the spelling under which a word is indexed: in lower case and without accents,
// but for the homographs and for a final é, which tells « marché » from « marche ».
func keyOf(word string) string {
	lower := word
	if strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLower(r) }) { // which costs far less than ToLower
		lower = strings.ToLower(word)
	}
	key := fold(lower)
	switch {
	case len(key) > maxKeyBytes:
		return strings.ToValidUTF8(key[:maxKeyBytes], "")
	case key == lower, slices.Contains(homographs[key], lower):
		return lower
	case strings.HasSuffix(lower, "é"), strings.HasSuffix(lower, "és"):
		return withFinalAccent(key)
	default:
		return key
	}
}

// keysOf returns the keys of all that a word may stand for, if its writer left the accents out.
func keysOf(word string) []string {
	key := keyOf(word)
	if key != fold(key) {
		return []string{key}
	}
	keys := append([]string{key}, homographs[key]...)
	if accented := withFinalAccent(key); accented != key {
		keys = append(keys, accented)
	}
	return keys
}

func withFinalAccent(key string) string {
	if stem, found := strings.CutSuffix(key, "es"); found {
		return stem + "és"
	}
	if stem, found := strings.CutSuffix(key, "e"); found {
		return stem + "é"
	}
	return key
}

// latinLetters holds foldLetter's answers for the letters of European languages, since it is slow.
var latinLetters = func() (folded [0x180]string) {
	for r := range folded {
		folded[r] = foldLetter(rune(r))
	}
	return folded
}()

// fold takes the accents and the ligatures out of a word in lower case.
func fold(word string) string {
	if utf8.RuneCountInString(word) == len(word) {
		return word
	}
	var folded strings.Builder
	folded.Grow(len(word))
	for _, r := range word {
		switch {
		case 'a' <= r && r <= 'z':
			folded.WriteByte(byte(r))
		case int(r) < len(latinLetters):
			folded.WriteString(latinLetters[r])
		default:
			folded.WriteString(foldLetter(r))
		}
	}
	return folded.String()
}

// barredLetters spells the letters that Unicode does not split into a plain one and a mark.
var barredLetters = strings.NewReplacer("ø", "o", "ł", "l", "đ", "d", "ð", "d", "ı", "i", "ß", "ss")

func foldLetter(r rune) string {
	plain := barredLetters.Replace(text.Fold(norm.NFKC.String(string(r))))
	if letters := strings.Join(words(plain), ""); letters != "" {
		return letters
	}
	return string(r)
}

func isCapitalised(word string) bool {
	initial, _ := utf8.DecodeRuneInString(word)
	return unicode.IsUpper(initial)
}

func isAllCapitals(word string) bool {
	return isCapitalised(word) && utf8.RuneCountInString(word) > 1 && !strings.ContainsFunc(word, unicode.IsLower)
}
