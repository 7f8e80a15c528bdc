package stories

import (
	"math"
	"slices"

	"github.com/kiosque/kiosque/internal/press"
)

const (
	titleWeight = 2   // of a title's word, against a description's
	damping     = 0.7 // the power to which repeats count
	nameBoost   = 0.5 // what a name weighs more than another word
	// unseenGroups stand for the rest of the news, so that in a small window a shared word is still rare.
	unseenGroups = 100
)

// count returns an article's terms.
func count(words *vocabulary, headline press.Headline) vector {
	var counts []weight
	words.read(headline.Title, func(t term) { counts = append(counts, weight{t, titleWeight}) })
	words.read(headline.Description, func(t term) { counts = append(counts, weight{t, 1}) })
	return slices.Clone(sumOf(counts))
}

// weigh turns counts into unit vectors, in which rare words and names stand out. Rarity is counted
// in groups, not articles: the name at the heart of the day's biggest story is in many articles,
// and is still the best sign of that story.
func weigh(words *vocabulary, counts []vector, p *partition) []vector {
	inGroups, lastSeen := make([]float64, words.size()), make([]*group, words.size())
	groups := float64(unseenGroups)
	for g := range p.all() {
		groups++
		for _, member := range g.members {
			for _, w := range counts[member] {
				if lastSeen[w.term] != g {
					lastSeen[w.term] = g
					inGroups[w.term]++
				}
			}
		}
	}
	worth := make([]float64, words.size())
	for t, n := range inGroups {
		worth[t] = math.Log(groups/(n+1)) * (1 + nameBoost*words.nameness(term(t)))
	}
	vectors := make([]vector, len(counts))
	for i, counted := range counts {
		v := make(vector, len(counted))
		for j, w := range counted {
			v[j] = weight{w.term, float32(math.Pow(float64(w.value), damping) * worth[w.term])}
		}
		norm := float32(v.norm())
		for j := range v {
			v[j].value /= norm
		}
		vectors[i] = v
	}
	return vectors
}
