package grouping

import (
	"slices"
)

// How much a word weighs, beside one of the title.
const (
	linkWeight        = 0.8
	descriptionWeight = 1.2
	// A description's weight is halved after fadeWords, since its first words tell the news.
	fadeWords = 33
	// padding is so many very rare words that match nothing. Without them, two short titles would
	// be alike on the strength of very few words.
	padding = 2.5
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

// vectorOf weighs an article's terms. Its length is a little under 1.
func (l *lexicon) vectorOf(tokens []token, memory *slab) vector {
	// Sorting numbers that end with the tokens' places is much faster than sorting entries.
	order := make([]uint64, len(tokens), maxTokens+maxLinkTokens)
	for i, t := range tokens {
		order[i] = uint64(t)<<8 | uint64(i)
	}
	slices.Sort(order)
	v := memory.lend(len(tokens))
	for _, key := range order {
		i, t := uint8(key), token(key>>8)
		if len(v) == 0 || v[len(v)-1].term != t.term() {
			v = append(v, entry{term: t.term(), nameness: l.nameness(t.term())})
		}
		e, rarity := &v[len(v)-1], l.rarity(t.term())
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
		e.all, e.uses = e.all/sqrt(sqrt(e.uses)), 1 // a repeated word counts for a little less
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
