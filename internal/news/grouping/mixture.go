package grouping

import (
	"math"
	"slices"
)

// mixture adds up weighted vectors. It is reused, to spare its memory.
type mixture struct {
	// places is an open hash table of positions in entries, from 1. It has twice the room that a sample's terms can take.
	places  [1 << 12]int16
	entries []entry
	order   []uint64 // terms, each followed by its position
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
func (m *mixture) take(limit int, memory *slab) vector {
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
	m.order = m.order[:0]
	for i, e := range m.entries {
		if band(e) >= floor {
			m.order = append(m.order, uint64(e.term)<<16|uint64(i))
		}
	}
	slices.Sort(m.order)
	v := memory.lend(len(m.order))
	for _, key := range m.order {
		v = append(v, m.entries[uint16(key)])
	}
	clear(m.places[:])
	m.entries = m.entries[:0]
	return v
}
