package grouping

import (
	"cmp"
	"slices"
)

const (
	// maxSample articles stand for a group, so that comparing it costs the same whatever its size.
	maxSample = 32
	// A profile keeps so many of the heaviest terms.
	maxOwnTerms, maxContextTerms = 150, 80
	// ownShare is the weight of a group's own words in its context, beside a neighbour's likeness.
	ownShare = 0.35
)

// profile is what is compared of a group.
type profile struct {
	own vector // the mean of its articles
	// context blends that with the nearest articles, which joins angles that share no word.
	context vector
	// These are the overlaps of those vectors with themselves.
	ownLength, contextLength overlap
	// pull has its articles' neighbours, the nearest first, each with its mean likeness to them.
	pull     []neighbour
	sample   []*article
	cohesion float32 // the mean likeness of two of its articles

	// These are means over its articles.
	day, tokens, programme, opinion float32
}

// profileOf returns a group's profile, which is kept until the caches are trimmed.
func (e *Engine) profileOf(g *group) *profile {
	if g.profile != nil {
		return g.profile
	}
	// A subject that is one story has that story's profile.
	if story := g.articles[0].in[Stories]; story != g && len(story.articles) == len(g.articles) {
		return e.profileOf(story)
	}
	p := &profile{sample: g.sample(maxSample)}
	size := float32(len(p.sample))
	var selfLikeness float32
	for _, a := range p.sample {
		e.findNeighbours(a)
		v := e.vectorOf(a)
		e.mixture.add(v, 1/size)
		selfLikeness += dot(v, v) / size
		p.day += a.day() / size
		p.tokens += float32(len(a.tokens)) / size
		p.programme += oneIf(a.programme) / size
		p.opinion += oneIf(a.opinion) / size
	}
	p.own, p.pull = e.mixture.take(maxOwnTerms, &e.slab), pullOf(p.sample)
	e.mixture.add(p.own, ownShare)
	for _, n := range p.pull[:min(len(p.pull), maxNeighbours)] {
		e.mixture.add(e.vectorOf(n.article), n.likeness)
	}
	p.context = e.mixture.take(maxContextTerms, &e.slab)
	p.ownLength, p.contextLength = overlapOf(p.own, p.own), overlapOf(p.context, p.context)
	p.cohesion = ratio(size*p.ownLength.all-selfLikeness, size-1)
	g.profile, e.profiled = p, append(e.profiled, g)
	return p
}

func pullOf(sample []*article) []neighbour {
	pull := make([]neighbour, 0, min(len(sample), 4)*maxNeighbours)
	for _, a := range sample {
		for _, n := range a.neighbours {
			if n.gone {
				continue
			}
			if n.shared == 0 {
				pull = append(pull, n)
			}
			n.shared += n.likeness / float32(len(sample))
		}
	}
	for i, n := range pull {
		pull[i].likeness, n.shared = n.shared, 0
	}
	slices.SortStableFunc(pull, func(a, b neighbour) int { return cmp.Compare(b.likeness, a.likeness) })
	return pull
}

// vectorOf returns an article's vector, which is kept until the caches are trimmed.
func (e *Engine) vectorOf(a *article) vector {
	if a.vector == nil {
		a.vector = e.lexicon.vectorOf(a.tokens, &e.slab)
		e.weighed = append(e.weighed, a)
	}
	return a.vector
}

// trimCaches frees vectors and profiles once they take too much memory, or once the lexicon and new
// neighbours may have outdated them. An update calls it between any two articles or groups, where none
// is in use, so that a large batch takes no more memory for them than a small one.
func (e *Engine) trimCaches() {
	const maxVectors, maxProfiles, maxHours = 4000, 500, 0.25
	if len(e.weighed) < maxVectors && len(e.profiled) < maxProfiles && abs(e.now-e.trimmedAt) < maxHours {
		return
	}
	for _, a := range e.weighed {
		a.vector = nil
	}
	for _, g := range e.profiled {
		g.profile = nil
	}
	e.weighed, e.profiled, e.trimmedAt = nil, nil, e.now
	e.slab.reclaim()
}
