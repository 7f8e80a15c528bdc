package grouping

import (
	"hash/fnv"
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/french"

	"github.com/kiosque/kiosque/internal/text"
)

// term is the hash of a stem. Its low bits are zero, to leave room for a token's flags.
type term uint32

// token is a term with where and how it stands in an article.
type token uint32

const (
	inTitle  token = 1 << iota
	inKicker       // before the title's first colon
	inLink
	capitalised
	opensSentence // where a capital says nothing

	flagBits = 5
)

func (t token) term() term          { return term(t >> flagBits << flagBits) }
func (t token) has(flag token) bool { return t&flag != 0 }

const (
	// stemLength cuts long stems, which brings a noun and its verb together where the stemmer does not.
	stemLength = 6
	// maxTokens keeps an outlet with long descriptions from weighing more than another.
	maxTokens = 48
	// maxLinkTokens more may come from the link.
	maxLinkTokens = 10
	// maxKickerWords tells a kicker from a title that merely has a colon.
	maxKickerWords = 5
)

// reader turns articles into tokens. It remembers the terms of recent spellings, since stemming is slow.
type reader struct{ terms map[string]term }

func (r *reader) read(a Article) []token {
	if digests.MatchString(a.Title) {
		return nil
	}
	var tokens []token
	title := dates.ReplaceAllString(a.Title, " / ")
	if kicker, rest, found := strings.Cut(title, ":"); found && !strings.ContainsAny(kicker, `«"“`) {
		if tokens = r.appendTokens(nil, kicker, inTitle|inKicker); len(tokens) <= maxKickerWords {
			title = rest
		} else {
			tokens = nil
		}
	}
	tokens = r.appendTokens(tokens, title, inTitle)
	if !schedules.MatchString(a.Description) {
		tokens = r.appendTokens(tokens, dates.ReplaceAllString(text.Truncate(a.Description, 500), " / "), 0)
	}
	tokens = tokens[:min(len(tokens), maxTokens)]
	// A link keeps the words of an earlier headline, or of one written for search engines.
	for _, t := range r.appendTokens(nil, linkWords(a.Link), inLink) {
		if len(tokens) < maxTokens+maxLinkTokens && !slices.ContainsFunc(tokens, func(known token) bool { return known.term() == t.term() }) {
			tokens = append(tokens, t)
		}
	}
	return slices.Clone(tokens)
}

// linkWords returns the words of a link's last two segments, less its numbers and codes.
func linkWords(link string) string {
	address, err := url.Parse(link)
	if err != nil {
		return ""
	}
	name := path.Base(address.Path)
	words := strings.FieldsFunc(strings.TrimSuffix(name, path.Ext(name)), func(r rune) bool { return r == '-' || r == '_' })
	words = append(words, strings.Split(path.Base(path.Dir(address.Path)), "-")...)
	return strings.Join(slices.DeleteFunc(words, func(word string) bool {
		return strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLower(r) })
	}), " ")
}

func (r *reader) appendTokens(tokens []token, passage string, flags token) []token {
	inWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	for first := true; ; first = false {
		from := strings.TrimLeftFunc(passage, func(r rune) bool { return !inWord(r) })
		if from == "" {
			return tokens
		}
		gap := passage[:len(passage)-len(from)]
		passage = strings.TrimLeftFunc(from, inWord)
		spelling := from[:len(from)-len(passage)]
		t := token(r.termOf(spelling))
		if t == 0 {
			continue
		}
		if initial, _ := utf8.DecodeRuneInString(spelling); unicode.IsUpper(initial) {
			t |= capitalised
		}
		if first || strings.ContainsAny(gap, `.!?:|«"“…`) {
			t |= opensSentence
		}
		tokens = append(tokens, t|flags)
	}
}

// termOf returns 0 for a word that carries no meaning.
func (r *reader) termOf(spelling string) term {
	const maxRemembered = 50_000
	if t, known := r.terms[spelling]; known {
		return t
	}
	if r.terms == nil || len(r.terms) >= maxRemembered {
		r.terms = map[string]term{}
	}
	var t term
	if folded := text.Fold(spelling); utf8.RuneCountInString(folded) > 1 && !emptyWords[folded] {
		// Links have no accents, so the stemmer gets none either.
		env := snowballstem.NewEnv(folded)
		french.Stem(env)
		stem := strings.TrimRight(env.Current(), "e")
		hash := fnv.New32a()
		_, _ = hash.Write([]byte(stem[:min(len(stem), stemLength)])) // a hash takes anything
		t = term(max(hash.Sum32()>>flagBits, 1) << flagBits)
	}
	r.terms[strings.Clone(spelling)] = t
	return t
}
