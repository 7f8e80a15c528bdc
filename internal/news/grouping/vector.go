package grouping

import (
	"cmp"
	"math"
	"slices"
)

// How much a word weighs, beside one of the title.
const (
	linkWeight        = 0.8
	descriptionWeight = 1.2
	// A description's weight is halved after fadeWords, since its first words tell the news.
	fadeWords = 33
	// usesPower discounts a word that comes several times.
	usesPower = 0.3
	// padding is so many very rare words that match nothing. Without them, two short titles would
	// be alike on the strength of very few words.
	padding = 2
)

// entry is a term's weight in an article or in a group: in all, in titles, and in kickers.
type entry struct {
	term               term
	all, title, kicker float32
	uses               float32 // the share of the articles that have it
	nameness           float32
}

// vector is sorted by term.
type vector []entry

func byTerm(a, b entry) int { return cmp.Compare(a.term, b.term) }

// vectorOf weighs an article's terms. Its length is a little under 1.
func (l *lexicon) vectorOf(tokens []token) vector {
	v := make(vector, 0, len(tokens))
	for i, t := range tokens {
		place, known := slices.BinarySearchFunc(v, entry{term: t.term()}, byTerm)
		if !known {
			v = slices.Insert(v, place, entry{term: t.term(), nameness: l.nameness(t.term())})
		}
		e, rarity := &v[place], l.rarity(t.term())
		e.uses++
		switch {
		case t.has(inTitle):
			e.all += rarity
			e.title += rarity
		case t.has(inLink):
			e.all += linkWeight * rarity
		default:
			e.all += descriptionWeight * rarity / (1 + float32(i)/fadeWords)
		}
		if t.has(inKicker) {
			e.kicker += rarity
		}
	}
	var all, title float32 = padding, padding
	for i := range v {
		e := &v[i]
		e.all, e.uses = e.all/pow(e.uses, usesPower), 1
		all += e.all * e.all
		title += e.title * e.title
	}
	all, title = sqrt(all), sqrt(title)
	for i := range v {
		v[i].all /= all
		v[i].title /= title
		v[i].kicker /= title
	}
	return v
}

// eachShared calls a function with the two entries of each term that both vectors have.
func eachShared(a, b vector, do func(x, y *entry)) {
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0].term < b[0].term:
			a = a[1:]
		case a[0].term > b[0].term:
			b = b[1:]
		default:
			do(&a[0], &b[0])
			a, b = a[1:], b[1:]
		}
	}
}

func dot(a, b vector) (sum float32) {
	eachShared(a, b, func(x, y *entry) { sum += x.all * y.all })
	return sum
}

// overlap is what two vectors share.
type overlap struct {
	// These are dot products: over all terms, over names, and of each one's kickers with the other's titles.
	all, names, kicker float32
	heaviest           float32 // the largest single term of all
	terms              float32 // how many an article of each shares with the other, on average
	// firstTitle is the squared weight of the first's titles that the second has too, and second the same of the whole second.
	firstTitle, second float32
}

func overlapOf(a, b vector) (o overlap) {
	eachShared(a, b, func(x, y *entry) {
		product := x.all * y.all
		o.all += product
		o.names += product * x.nameness
		o.kicker += x.kicker*y.title + x.title*y.kicker
		o.heaviest = max(o.heaviest, product)
		o.terms += x.uses * y.uses
		// A term that the second barely has counts only in part.
		o.firstTitle += x.title * x.title * min(1, ratio(3*y.all, x.all))
		o.second += y.all * y.all
	})
	return o
}

// mixture adds up weighted vectors. It is reused, to spare its memory.
type mixture struct {
	// places is an open hash table of positions in entries, from 1. It has twice the room that a sample's terms can take.
	places  [1 << 12]int16
	entries []entry
}

func (m *mixture) add(v vector, weight float32) {
	for _, e := range v {
		slot := int(e.term>>flagBits) % len(m.places)
		for m.places[slot] != 0 && m.entries[m.places[slot]-1].term != e.term {
			slot = (slot + 1) % len(m.places)
		}
		if m.places[slot] == 0 {
			m.entries = append(m.entries, entry{term: e.term, nameness: e.nameness})
			m.places[slot] = int16(len(m.entries))
		}
		sum := &m.entries[m.places[slot]-1]
		sum.all += weight * e.all
		sum.title += weight * e.title
		sum.kicker += weight * e.kicker
		sum.uses += weight * e.uses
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
	slices.SortFunc(v, byTerm)
	return v
}
