package grouping

import (
	"cmp"
	"slices"
)

const (
	maxNeighbours = 12
	// maxPostings is how many of the latest articles with a term are looked at. It is why an
	// article's cost does not grow with the window: a rare term still reaches back over all of it.
	maxPostings = 100
	// Behind the maxRecent newest, articles keep fewer neighbours, to spare memory.
	maxRecent, maxOldNeighbours = 10_000, 4
	// maxCandidates are compared in full.
	maxCandidates = 30
	// sameOutletDiscount discounts the likeness of one outlet's articles, which share its turns of phrase.
	sameOutletDiscount = 0.65
	// fadeHours between two articles halve their likeness.
	fadeHours = 18
)

// neighbour is an article that is like another.
type neighbour struct {
	*article
	likeness float32
}

// post makes an article findable by its terms.
func (e *Engine) post(a *article) {
	for i, t := range a.tokens {
		if !isFirstUse(a.tokens, i) {
			continue
		}
		posted := e.postings[t.term()]
		if len(posted) == maxPostings {
			posted = slices.Delete(posted, 0, 1)
		}
		e.postings[t.term()] = append(posted, a)
	}
}

// findNeighbours links an article and those most like it, both ways. It searches once.
func (e *Engine) findNeighbours(a *article) {
	if a.searched {
		return
	}
	a.searched = true
	own := e.vectorOf(a)
	met := e.met[:0]
	for _, entry := range own {
		weight := entry.all * e.lexicon.rarity(entry.term)
		for _, other := range e.postings[entry.term] {
			if other == a || other.gone {
				continue
			}
			if other.shared == 0 {
				met = append(met, other)
			}
			other.shared += weight
		}
	}
	candidates := make([]neighbour, 0, maxCandidates)
	for _, other := range met {
		candidates = keepBest(candidates, neighbour{other, other.shared * a.nearInTime(other) / sqrt(float32(len(other.tokens)+8))}, maxCandidates)
		other.shared = 0
	}
	e.met = met
	for _, candidate := range candidates {
		likeness := dot(own, e.vectorOf(candidate.article)) * a.nearInTime(candidate.article)
		if candidate.outlet == a.outlet {
			likeness *= sameOutletDiscount
		}
		a.link(candidate.article, likeness)
		candidate.link(a, likeness)
	}
}

func (a *article) nearInTime(other *article) float32 {
	return 1 / (1 + abs(a.hour-other.hour)/fadeHours)
}

func (a *article) link(other *article, likeness float32) {
	limit := maxNeighbours
	if a.old {
		limit = maxOldNeighbours
	}
	if a.neighbours == nil {
		a.neighbours = make([]neighbour, 0, limit)
	}
	a.neighbours = slices.DeleteFunc(a.neighbours, func(n neighbour) bool { return n.article == other || n.gone })
	a.neighbours = keepBest(a.neighbours, neighbour{other, likeness}, limit)
}

func (a *article) growOld() {
	a.old, a.neighbours = true, slices.Clone(a.neighbours[:min(len(a.neighbours), maxOldNeighbours)])
}

// keepBest inserts into a list that is sorted by falling likeness and bounded.
func keepBest(best []neighbour, n neighbour, limit int) []neighbour {
	if len(best) == limit {
		if n.likeness <= best[limit-1].likeness {
			return best
		}
		best = best[:limit-1]
	}
	place, _ := slices.BinarySearchFunc(best, n, func(a, b neighbour) int { return cmp.Compare(b.likeness, a.likeness) })
	return slices.Insert(best, place, n)
}
