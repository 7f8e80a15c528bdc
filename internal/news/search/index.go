package search

import "strconv"

// The weight of a word says where it stands, and whether it has a capital. The database's trigger
// forget_words relies on the title's being A and B.
type weights struct{ capital, lower byte }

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

// Index returns an article's words, as the text of a tsvector.
func Index(title, description string) string {
	v := vector{text: make([]byte, 0, 3*(len(title)+len(description)))}
	v.addPassage(title, titleWeights)
	v.position++ // so that no phrase runs from the title into the description
	v.addPassage(description, descriptionWeights)
	return string(v.text)
}

type vector struct {
	text     []byte
	position int64
}

func (v *vector) addPassage(passage string, as weights) {
	for _, word := range words(passage) {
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

// add escapes nothing, since a key has only letters and digits.
func (v *vector) add(key string, weight byte) {
	v.text = append(v.text, '\'')
	v.text = append(v.text, key...)
	v.text = append(v.text, '\'', ':')
	v.text = strconv.AppendInt(v.text, v.position, 10)
	v.text = append(v.text, weight, ' ')
}
