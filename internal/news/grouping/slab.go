package grouping

// slabEntries is room for what the caches hold between two trims.
const slabEntries = 1 << 18

// slab lends vectors their memory until the caches are trimmed. As garbage, they would have the
// collector walk the whole window again and again, and an article's cost would grow with it.
type slab struct {
	entries []entry
	lent    int
}

// lend returns an empty vector with room for so many entries.
func (s *slab) lend(room int) vector {
	if s.entries == nil {
		s.entries = make([]entry, slabEntries)
	}
	if s.lent+room > len(s.entries) {
		return make(vector, 0, room)
	}
	s.lent += room
	return s.entries[s.lent-room : s.lent-room : s.lent]
}

// reclaim takes back every vector, of which none may still be in use.
func (s *slab) reclaim() { s.lent = 0 }
