package feeds

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
)

// Fingerprint is a digest of all that decides what an item is read as. Most of a feed is the same from
// one poll to the next, and [Poll] skips the items whose fingerprints it is given.
//
// Zero means none: an item of a JSON feed, or one that left a warning, is read every time. Fingerprints
// can be stored. If a later version computes them otherwise, each item is simply read once more.
type Fingerprint uint64

// skipping returns a builder that gives items their fingerprints, and skips the known ones.
func skipping(known []Fingerprint) *builder {
	b := &builder{known: make(map[Fingerprint]bool, len(known))}
	for _, fingerprint := range known {
		b.known[fingerprint] = true
	}
	return b
}

func takeFingerprints(items []part, reader xmlReader) {
	// The namespaces and the feed's address bear on every item.
	shared := sha256.Sum256(fmt.Append(nil, reader.opening, reader.base))
	var input []byte
	for i, item := range items {
		input = append(input[:0], shared[:]...)
		input = append(input, item.base+"\x00"+item.contentBase+"\x00"...)
		input = append(input, item.markup...)
		sum := sha256.Sum256(input)
		items[i].fingerprint = Fingerprint(binary.BigEndian.Uint64(sum[:]) | 1)
	}
}
