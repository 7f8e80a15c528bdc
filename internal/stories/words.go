package stories

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/french"

	"github.com/kiosque/kiosque/internal/text"
)

// term is a stem's number in a vocabulary.
type term int32

const noTerm term = -1

const stemLength = 6

// vocabulary numbers the stems of a window, and learns from their capitals which are names.
type vocabulary struct {
	byWord map[string]term
	byStem map[string]term
	// Of each term: how often it stood where case tells something, and how often it then had a capital.
	told, capitalised []int32
}

func newVocabulary() *vocabulary {
	return &vocabulary{byWord: map[string]term{}, byStem: map[string]term{}}
}

// read calls found with each word of a passage that carries meaning.
func (v *vocabulary) read(passage string, found func(term)) {
	opening := true // a capital says nothing at the start of a sentence
	for passage != "" {
		start := strings.IndexFunc(passage, inWord)
		if start < 0 {
			return
		}
		opening = opening || strings.ContainsAny(passage[:start], `.!?:|«"“…`)
		word := passage[start:]
		if end := strings.IndexFunc(word, func(r rune) bool { return !inWord(r) }); end >= 0 {
			word = word[:end]
		}
		passage = passage[start+len(word):]
		if t := v.termOf(word); t != noTerm {
			if first, _ := utf8.DecodeRuneInString(word); !opening {
				if v.told[t]++; unicode.IsUpper(first) {
					v.capitalised[t]++
				}
			}
			found(t)
		}
		opening = false
	}
}

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func (v *vocabulary) termOf(word string) term {
	t, ok := v.byWord[word]
	if ok {
		return t
	}
	if t = noTerm; utf8.RuneCountInString(word) > 1 && !emptyWords[text.Fold(word)] {
		stem := stemOf(word)
		if t, ok = v.byStem[stem]; !ok {
			t = term(len(v.told))
			v.byStem[stem], v.told, v.capitalised = t, append(v.told, 0), append(v.capitalised, 0)
		}
	}
	v.byWord[word] = t
	return t
}

// stemOf also cuts long stems, which brings a noun and its verb together where the stemmer does not.
func stemOf(word string) string {
	env := snowballstem.NewEnv(strings.ToLower(word))
	french.Stem(env)
	stem := text.Fold(env.Current())
	return stem[:min(len(stem), stemLength)]
}

// nameness is how much a term behaves like the name of a person, a place or a body, from 0 to 1.
func (v *vocabulary) nameness(t term) float64 {
	return float64(v.capitalised[t]) / (float64(v.told[t]) + 0.5)
}

// emptyWords are French grammar, and the words that newsrooms put on any story.
var emptyWords = func() map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(`
		le la les un une des du de au aux ce cet cette ces son sa ses leur leurs mon ma mes notre nos votre vos
		je tu il elle on nous vous ils elles se me te lui eux moi en qui que qu quoi dont ou quel quelle quels quelles cela ca celui celle ceux
		et mais donc or ni car si comme quand lorsque alors ainsi aussi pourquoi comment combien
		dans par pour sur sous avec sans chez vers entre contre depuis pendant avant apres selon lors face jusqu parmi malgre
		ne pas plus moins tres trop tout tous toute toutes encore deja toujours jamais bien meme autre autres plusieurs peu non
		est sont etait etaient ete etre sera seront serait suis ont avait avaient avoir aura aurait ai fait faire font va vont peut peuvent
		pourrait doit faut dit veut voici
		lundi mardi mercredi jeudi vendredi samedi dimanche hier aujourd hui demain matin soir
		janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre
		direct video videos images photos info infos reportage entretien interview tribune edito editorial analyse decryptage recit portrait
		chronique podcast exclusif temoignage suivez lire savoir retenir`) {
		set[word] = true
	}
	return set
}()

func (v *vocabulary) size() int { return len(v.told) }
