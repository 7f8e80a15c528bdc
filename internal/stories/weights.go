package stories

import (
	"math"
	"slices"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/text"
)

// maxPassage is how many characters of a title or a description are read.
const maxPassage = 500

const (
	titleWeight = 2   // of a title's word, against a description's
	damping     = 0.8 // the power to which repeats count
	nameBoost   = 0.4 // what a name weighs more than another word
	pairWeight  = 0.6 // of two words in a row, against one
	// padding is the share of a typical article that is added to each one's length. Without it,
	// two short titles would be alike on the strength of very few words.
	padding = 0.4
	// unseenArticles stand for the rest of the news, so that in a small window a shared word is still rare.
	unseenArticles = 100
)

// profile is what is compared of an article.
type profile struct {
	outlet string
	terms  vector  // of a length a little under 1
	length float64 // of terms before that scaling: how much the article says
}

// profilesOf returns each headline's profile, and how many terms there are in all.
func profilesOf(headlines []press.Headline) ([]profile, int) {
	// Every passage is read before any is counted, since names are learnt from them all.
	words := newVocabulary()
	read := func(passage string) []word {
		return words.read(dates.ReplaceAllString(text.Truncate(passage, maxPassage), " / "))
	}
	titles, descriptions := make([][]word, len(headlines)), make([][]word, len(headlines))
	for i, headline := range headlines {
		if digests.MatchString(headline.Title) {
			continue
		}
		titles[i] = read(headline.Title)
		if !schedules.MatchString(headline.Description) {
			descriptions[i] = read(headline.Description)
		}
	}
	stems := words.size()
	profiles := make([]profile, len(headlines))
	for i, headline := range headlines {
		counts := slices.Concat(count(words, titles[i], titleWeight), count(words, descriptions[i], 1))
		profiles[i] = profile{outlet: headline.Outlet, terms: sumOf(counts)}
	}
	weigh(profiles, worthOf(words, stems, profiles))
	return profiles, words.size()
}

// count returns a passage's stems, and its pairs of neighbours. The parts of one name make no
// pair: "Emmanuel Macron" already counts twice.
func count(words *vocabulary, passage []word, value float32) []weight {
	counts := make([]weight, 0, 2*len(passage))
	for i, w := range passage {
		counts = append(counts, weight{w.term, value})
		if i == 0 {
			continue
		}
		before := passage[i-1]
		if oneName := w.linked && words.isName(before) && words.isName(w); !oneName {
			counts = append(counts, weight{words.pairOf(before.term, w.term), value})
		}
	}
	return counts
}

// worthOf rates each term by its rarity and its kind. The first terms are stems, and the rest pairs.
func worthOf(words *vocabulary, stems int, counted []profile) []float64 {
	worth := make([]float64, words.size())
	for _, p := range counted {
		for _, w := range p.terms {
			worth[w.term]++
		}
	}
	for t, articles := range worth {
		kind := pairWeight
		if t < stems {
			kind = 1 + nameBoost*words.nameness(term(t))
		}
		worth[t] = kind * math.Log(float64(len(counted)+unseenArticles)/(articles+1))
	}
	return worth
}

// weigh turns the profiles' counts into weights.
func weigh(profiles []profile, worth []float64) {
	squares := make([]float64, len(profiles))
	for i, p := range profiles {
		for j, w := range p.terms {
			p.terms[j].value = float32(math.Pow(float64(w.value), damping) * worth[w.term])
		}
		squares[i] = p.terms.squaredLength()
	}
	typical := slices.Sorted(slices.Values(squares))[len(squares)/2]
	for i, p := range profiles {
		profiles[i].length = math.Sqrt(squares[i])
		padded := float32(math.Sqrt(squares[i] + padding*typical))
		for j := range p.terms {
			p.terms[j].value /= padded
		}
	}
}
