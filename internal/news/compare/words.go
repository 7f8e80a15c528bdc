package compare

import (
	"cmp"
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/french"
	"golang.org/x/text/unicode/norm"

	"github.com/kiosque/kiosque/internal/news"
	"github.com/kiosque/kiosque/internal/news/search"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/text"
)

const (
	maxOwnWords = 8
	// stemLength cuts long stems, which brings a noun and its verb together where the stemmer does not.
	stemLength = 6
)

//go:embed plain.txt
var plainList string

// plainWords holds every form of the words that say nothing of an angle.
var plainWords = sync.OnceValue(func() map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(regexp.MustCompile(`#.*`).ReplaceAllString(plainList, "")) {
		word, inflected := strings.CutSuffix(word, "*")
		set[text.Fold(word)] = true
		if inflected {
			for _, form := range search.Forms(word) {
				set[form] = true
			}
		}
	}
	return set
})

var (
	// compound is a word, or several with hyphens between them.
	compound = regexp.MustCompile(`[\p{Lu}\p{Ll}\p{Lo}\d]+(?:[-‑][\p{Lu}\p{Ll}\p{Lo}\d]+)*`)
	// inversion is the pronoun that a question ties to its verb.
	inversion = regexp.MustCompile(`(-t)?-(ils?|elles?|on|je|tu|nous|vous|moi|ce)$`)
	// pluralVerb is an ending that the stemmer leaves.
	pluralVerb = regexp.MustCompile(`(.{4})ent$`)
)

// word is a word as it stands in a title.
type word struct {
	spelling string
	follows  bool // it comes after the word before, with only a space between
}

func wordsOf(title string) []word {
	title = norm.NFC.String(title)
	var words []word
	end := -1
	for _, at := range compound.FindAllStringIndex(title, -1) {
		spelling := title[at[0]:at[1]]
		if !strings.EqualFold(spelling, "rendez-vous") {
			spelling = inversion.ReplaceAllString(spelling, "")
		}
		words = append(words, word{spelling, end >= 0 && strings.TrimSpace(title[end:at[0]]) == ""})
		end = at[1]
	}
	return words
}

func (w word) parts() []string {
	return strings.FieldsFunc(w.spelling, func(r rune) bool { return r == '-' || r == '‑' })
}

func (w word) isCapitalised() bool {
	initial, _ := utf8.DecodeRuneInString(w.spelling)
	return unicode.IsUpper(initial)
}

// vocabulary knows which outlets used each word of some titles.
type vocabulary struct {
	// users has the one outlet that used a spelling or a stem, or else several.
	users map[string]string
	stems map[string]string // by spelling, since stemming is slow
}

const (
	several    = "*"
	stemPrefix = "-" // keeps stems apart from spellings
)

func vocabularyOf(articles []news.CoveredArticle) vocabulary {
	v := vocabulary{users: map[string]string{}, stems: map[string]string{}}
	for _, article := range articles {
		for _, w := range wordsOf(article.Title) {
			for _, part := range append(w.parts(), strings.Join(w.parts(), "")) { // « anti-drogue » is also « antidrogue »
				v.note(text.Fold(part), article.Media)
				v.note(v.stemOf(part), article.Media)
			}
		}
	}
	return v
}

func (v vocabulary) note(key, media string) {
	if user, used := v.users[key]; used && user != media {
		media = several
	}
	v.users[key] = media
}

func (v vocabulary) stemOf(spelling string) string {
	if _, known := v.stems[spelling]; !known {
		env := snowballstem.NewEnv(strings.ToLower(spelling))
		french.Stem(env)
		stem := []rune(pluralVerb.ReplaceAllString(text.Fold(env.Current()), "$1"))
		v.stems[spelling] = stemPrefix + strings.TrimRight(string(stem[:min(len(stem), stemLength)]), "e")
	}
	return v.stems[spelling]
}

// othersUse errs towards yes: to leave a word out says nothing false.
func (v vocabulary) othersUse(spelling, media string) bool {
	byOthers := func(key string) bool { return v.users[key] != "" && v.users[key] != media }
	return byOthers(text.Fold(spelling)) || byOthers(v.stemOf(spelling)) || slices.ContainsFunc(search.Forms(spelling), byOthers)
}

func isMeaningful(spelling string) bool {
	initial, _ := utf8.DecodeRuneInString(spelling)
	length := utf8.RuneCountInString(spelling)
	isAcronym := length > 1 && spelling == strings.ToUpper(spelling)
	return unicode.IsLetter(initial) && (length > 2 || isAcronym) && !plainWords()[text.Fold(spelling)]
}

// isOwn reports whether a word has a meaning, and no part with one that another outlet used.
func (v vocabulary) isOwn(w word, media string) bool {
	whole, meaningful := strings.Join(w.parts(), ""), slices.DeleteFunc(w.parts(), func(part string) bool { return !isMeaningful(part) })
	return len(meaningful) > 0 && !slices.ContainsFunc(append(meaningful, whole), func(part string) bool { return v.othersUse(part, media) })
}

// ownPhrases returns the words of a title that only its outlet used. Capitalised words in a row are
// one name, so that a first name is nobody's own when the others give the surname alone.
func (v vocabulary) ownPhrases(article press.Article) []string {
	var phrases []string
	words := wordsOf(article.Title)
	hasCase := strings.ContainsFunc(article.Title, unicode.IsLower)
	for len(words) > 0 {
		n := 1
		for hasCase && n < len(words) && words[0].isCapitalised() && isMeaningful(words[0].spelling) && words[n].isCapitalised() && words[n].follows {
			n++
		}
		var spellings []string
		for _, w := range words[:n] {
			spellings = append(spellings, w.spelling)
		}
		if v.isOwn(word{spelling: strings.Join(spellings, "-")}, article.Media) {
			phrases = append(phrases, strings.Join(spellings, " "))
		}
		words = words[n:]
	}
	return phrases
}

// ownWords returns the words that only one outlet used: first those in the most of its titles, then in the titles' order.
func (v vocabulary) ownWords(own []press.Article) []string {
	var phrases []string
	for _, article := range own {
		for _, uses := range groupBy(v.ownPhrases(article), v.lastStem) {
			phrases = append(phrases, uses[0])
		}
	}
	families := groupBy(phrases, v.lastStem)
	slices.SortStableFunc(families, func(a, b []string) int { return cmp.Compare(len(b), len(a)) })
	words := []string{}
	for _, uses := range families[:min(len(families), maxOwnWords)] {
		words = append(words, uses[0])
	}
	return words
}

// lastStem is the same for two forms of a word, and for a full name and its surname.
func (v vocabulary) lastStem(phrase string) string {
	return v.stemOf(phrase[strings.LastIndex(phrase, " ")+1:])
}
