package stories

import (
	"math"
	"slices"

	"github.com/kiosque/kiosque/internal/news"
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
	// two short titles would be alike on the strength of very few words. It takes at most half of
	// their likeness, since the titles of a huge event have no rare word and must still meet.
	padding = 0.4
	// unseenGroups stand for the rest of the news, so that in a small window a shared word is still rare.
	unseenGroups = 100
)

// profile is what is compared of an article.
type profile struct {
	outlet string
	terms  vector  // of a length a little under 1
	length float64 // of terms before that scaling: how much the article says
}

// corpus is a window's articles, as counts of terms.
type corpus struct {
	headlines []news.Headline
	counts    []vector
	kinds     []float32 // by term: what it is worth as a name, a word or a pair
}

func newCorpus(headlines []news.Headline) corpus {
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
	c := corpus{headlines: headlines}
	for t := range words.size() {
		c.kinds = append(c.kinds, float32(1+nameBoost*words.nameness(term(t))))
	}
	for i := range headlines {
		c.counts = append(c.counts, sumOf(slices.Concat(count(words, titles[i], titleWeight), count(words, descriptions[i], 1))))
		titles[i], descriptions[i] = nil, nil
	}
	// The terms that counting added are pairs.
	c.kinds = append(c.kinds, slices.Repeat([]float32{pairWeight}, words.size()-len(c.kinds))...)
	return c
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

// worth rates each term by its kind and its rarity. Rarity is counted in groups, not articles: the
// name at the heart of the day's biggest story is in many articles, and is still its best sign.
func (c corpus) worth(groups []*group) []float32 {
	inGroups, lastIn := make([]float32, len(c.kinds)), make([]int32, len(c.kinds))
	for i, g := range groups {
		for _, member := range g.members {
			for _, w := range c.counts[member] {
				if lastIn[w.term] <= int32(i) {
					lastIn[w.term] = int32(i) + 1
					inGroups[w.term]++
				}
			}
		}
	}
	worth := make([]float32, len(c.kinds))
	for t, kind := range c.kinds {
		worth[t] = kind * float32(math.Log(float64(len(groups)+unseenGroups)/float64(inGroups[t]+1)))
	}
	return worth
}

// profiles weighs each article's terms, as groups now stand.
func (c corpus) profiles(groups []*group) []profile {
	worth := c.worth(groups)
	profiles, lengths := make([]profile, len(c.counts)), make([]float64, len(c.counts))
	for i, counted := range c.counts {
		terms := make(vector, len(counted))
		for j, w := range counted {
			terms[j] = weight{w.term, float32(math.Pow(float64(w.value), damping)) * worth[w.term]}
		}
		lengths[i] = terms.length()
		profiles[i] = profile{outlet: c.headlines[i].Outlet, terms: terms, length: lengths[i]}
	}
	slices.Sort(lengths)
	typical := lengths[len(lengths)/2]
	for _, p := range profiles {
		padded := float32(math.Sqrt(p.length*p.length + min(padding*typical*typical, p.length*p.length)))
		for j := range p.terms {
			p.terms[j].value /= padded
		}
	}
	return profiles
}
