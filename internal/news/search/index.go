package search

import (
	"cmp"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgtype"
)

// The weight of a word says where it stands, and whether it has a capital. The database's trigger
// forget_words relies on the title's being A and B.
type weights struct{ capital, lower pgtype.TSVectorWeight }

var (
	titleWeights       = weights{capital: 'A', lower: 'B'}
	descriptionWeights = weights{capital: 'C', lower: 'D'}
)

// A query restricts a word to one case with these labels.
const (
	anyCase     = ""
	capitalOnly = ":AC"
	lowerOnly   = ":BD"
)

// PostgreSQL keeps no more positions of one word, and none further.
const (
	maxPositions = 255
	lastPosition = 1<<14 - 1
)

// Index returns an article's words in PostgreSQL's own order, which spares it parsing and sorting them.
func Index(title, description string) pgtype.TSVector {
	const bytesPerWord = 5
	v := vector{words: make([]occurrence, 0, (len(title)+len(description))/bytesPerWord)}
	v.addPassage(title, titleWeights)
	v.position++ // so that no phrase runs from the title into the description
	v.addPassage(description, descriptionWeights)
	return pgtype.TSVector{Lexemes: v.lexemes(), Valid: true}
}

type occurrence struct {
	key string
	at  pgtype.TSVectorPosition
}

type vector struct {
	words    []occurrence
	position int
}

func (v *vector) addPassage(passage string, as weights) {
	for word := range eachWord(passage) {
		v.position++
		switch {
		case isAllCapitals(word): // which often go without their accents
			for _, key := range keysOf(word) {
				v.add(key, as.capital)
			}
		case isCapitalised(word):
			v.add(keyOf(word), as.capital)
		default:
			v.add(keyOf(word), as.lower)
		}
	}
}

func (v *vector) add(key string, weight pgtype.TSVectorWeight) {
	v.words = append(v.words, occurrence{key, pgtype.TSVectorPosition{Position: uint16(min(v.position, lastPosition)), Weight: weight}})
}

// lexemes gives each key once, with its positions rising. PostgreSQL checks the second and trusts the first.
func (v *vector) lexemes() []pgtype.TSVectorLexeme {
	slices.SortFunc(v.words, func(a, b occurrence) int {
		if order := strings.Compare(a.key, b.key); order != 0 {
			return order
		}
		return cmp.Compare(a.at.Position, b.at.Position)
	})
	words := slices.CompactFunc(v.words, func(a, b occurrence) bool { return a.at.Position == b.at.Position && a.key == b.key })
	lexemes := make([]pgtype.TSVectorLexeme, 0, len(words))
	positions := make([]pgtype.TSVectorPosition, len(words))
	first := 0
	for i, word := range words {
		positions[i] = word.at
		if i+1 == len(words) || words[i+1].key != word.key {
			lexemes = append(lexemes, pgtype.TSVectorLexeme{Word: word.key, Positions: positions[first:min(i+1, first+maxPositions)]})
			first = i + 1
		}
	}
	return lexemes
}
