package grouping

import (
	"cmp"
	"math"
	"slices"
)

// entry is a term's weight in an article or in a group.
type entry struct {
	term               term
	all, title, kicker float32
	name               float32 // its nameness, or -1 for a pair
}

// vector is sorted by term.
type vector []entry

// merged sorts entries and adds up those of one term.
func merged(entries []entry) vector {
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(a.term, b.term) })
	v := entries[:0]
	for _, e := range entries {
		if n := len(v) - 1; n >= 0 && v[n].term == e.term {
			v[n].all += e.all
			v[n].title += e.title
			v[n].kicker += e.kicker
		} else {
			v = append(v, e)
		}
	}
	return v
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// ratio is 0 where a division is undefined.
func ratio(a, b float32) float32 {
	if b <= 0 {
		return 0
	}
	return a / b
}

// vectorOf weighs an article's terms. Its length is a little under 1.
func (l *lexicon) vectorOf(tokens []token) vector {
	entries := make([]entry, 0, 2*len(tokens))
	var before float32
	for i, t := range tokens {
		name := l.nameness(t.term())
		rarity := l.rarity(t.term())
		worth := rarity * (1 + 0.4*name)
		e := entry{term: t.term(), name: name}
		switch {
		case t.has(inTitle):
			e.all, e.title = worth, worth
		case t.has(inLink):
			e.all = 0.6 * worth
		default:
			e.all = 0.6 * worth
		}
		if t.has(inKicker) {
			e.kicker = worth
		}
		entries = append(entries, e)
		if i > 0 && !t.has(opensSentence|inLink) {
			entries = append(entries, entry{term: pairOf(tokens[i-1].term(), t.term()), all: 0.4 * e.all * (before + rarity) / (2 * rarity), name: -1})
		}
		before = rarity
	}
	v := merged(entries)
	var all, title float32
	for _, e := range v {
		all += e.all * e.all
		title += e.title * e.title
	}
	// Without padding, two short titles would be alike on the strength of very few words.
	padding := 3 * l.rarity(0) * l.rarity(0)
	all, title = sqrt(all+padding), sqrt(title+padding)
	for i := range v {
		v[i].all /= all
		v[i].title /= title
		v[i].kicker /= title
	}
	return v
}

// products are the dot products of two vectors, over several parts of them.
type products struct {
	all, title, names, common, pairs, kicker float32
	inA, inB, titleInB                       float32
	heaviest                                 float32 // the largest single term of all
}

func multiply(a, b vector) (p products) {
	for len(a) > 0 && len(b) > 0 {
		x, y := &a[0], &b[0]
		if x.term < y.term {
			a = a[1:]
			continue
		}
		if x.term > y.term {
			b = b[1:]
			continue
		}
		product := x.all * y.all
		p.all += product
		p.title += x.title * y.title
		p.kicker += x.kicker*y.title + x.title*y.kicker
		p.heaviest = max(p.heaviest, product)
		if x.name < 0 {
			p.pairs += product
		} else {
			p.inB += x.all * x.all * min(1, 3*y.all/x.all)
			p.inA += y.all * y.all
			p.titleInB += x.title * x.title * min(1, 3*y.all/x.all)
			p.names += product * x.name
			p.common += product * (1 - x.name)
		}
		a, b = a[1:], b[1:]
	}
	return p
}

// mixture adds up weighted vectors. It is reused, to spare its memory.
type mixture struct {
	places  [1 << 13]int32 // an open hash table of positions in entries, from 1
	entries []entry
}

func (m *mixture) add(v vector, weight float32) {
	for _, e := range v {
		slot := int(e.term>>flagBits) % len(m.places)
		for m.places[slot] != 0 && m.entries[m.places[slot]-1].term != e.term {
			slot = (slot + 1) % len(m.places)
		}
		if m.places[slot] == 0 {
			m.entries = append(m.entries, entry{term: e.term, name: e.name})
			m.places[slot] = int32(len(m.entries))
		}
		sum := &m.entries[m.places[slot]-1]
		sum.all += weight * e.all
		sum.title += weight * e.title
		sum.kicker += weight * e.kicker
	}
}

// take returns about so many of the sum's heaviest terms, and empties it.
func (m *mixture) take(limit int) vector {
	// The high bits of a positive float rise with it, so counting by them finds a floor without a sort.
	band := func(e entry) int { return int(math.Float32bits(min(e.all, 1.99)) >> 20) }
	var counts [1 << 10]uint16
	for _, e := range m.entries {
		counts[band(e)]++
	}
	floor, kept := len(counts), 0
	for kept < min(limit, len(m.entries)) {
		floor--
		kept += int(counts[floor])
	}
	v := make(vector, 0, kept)
	for _, e := range m.entries {
		if band(e) >= floor {
			v = append(v, e)
		}
	}
	clear(m.places[:])
	m.entries = m.entries[:0]
	return merged(v)
}

// profile is what is compared of a group.
type profile struct {
	own     vector // the mean of its articles
	context vector // the same, blended with their nearest neighbours
	// ownLength and contextLength are those vectors' products with themselves.
	ownLength, contextLength products
	hour                     float32 // the mean time of its articles
	crowding                 float32 // how close its articles' neighbours are
	outlet                   int64   // 0 if it has several
	// pull is the share of its articles' likeness to their neighbours that goes to each.
	pull []neighbour
}

// profileOf returns a group's profile, from a sample of its articles that is bounded however large it is.
func (e *Engine) profileOf(g *group) *profile {
	if g.profile != nil {
		return g.profile
	}
	sample := g.sample(32)
	share := 1 / float32(len(sample))
	p := &profile{outlet: sample[0].outlet}
	places := map[*article]int{}
	for _, a := range sample {
		e.mixture.add(e.vectorOf(a), share)
		e.findNeighbours(a)
		p.hour += share * a.hour
		if a.outlet != p.outlet {
			p.outlet = 0
		}
		for _, n := range a.neighbours {
			if n.gone {
				continue
			}
			p.crowding += share * n.likeness / maxNeighbours
			if _, known := places[n.article]; !known {
				places[n.article] = len(p.pull)
				p.pull = append(p.pull, neighbour{article: n.article})
			}
			p.pull[places[n.article]].likeness += share * n.likeness
		}
	}
	p.own = e.mixture.take(200)
	slices.SortStableFunc(p.pull, func(a, b neighbour) int { return cmp.Compare(b.likeness, a.likeness) })
	e.mixture.add(p.own, 0.5)
	for _, n := range p.pull[:min(len(p.pull), 12)] {
		e.mixture.add(e.vectorOf(n.article), n.likeness)
	}
	p.context = e.mixture.take(48)
	p.ownLength, p.contextLength = multiply(p.own, p.own), multiply(p.context, p.context)
	g.profile = p
	e.profiled = append(e.profiled, g)
	return p
}

// vectorOf returns an article's vector, which is kept until the caches are dropped.
func (e *Engine) vectorOf(a *article) vector {
	if a.vector == nil {
		a.vector = e.lexicon.vectorOf(a.tokens)
		e.weighed = append(e.weighed, a)
	}
	return a.vector
}

// dropCaches frees vectors and profiles, which the lexicon and new neighbours also outdate.
func (e *Engine) dropCaches() {
	for _, a := range e.weighed {
		a.vector = nil
	}
	for _, g := range e.profiled {
		g.profile = nil
	}
	e.weighed, e.profiled = nil, nil
}
