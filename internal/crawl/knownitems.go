package crawl

import (
	"database/sql/driver"
	"encoding/binary"
	"fmt"
	"slices"
)

// Fingerprint changes whenever a feed's item does. Zero means that the item has none.
type Fingerprint uint64

// KnownItems holds the items of a feed's last document that are stored just as it gave them, and so
// need be neither parsed nor looked up again. Their keys are kept because the other items of a
// document are judged against them.
type KnownItems map[Fingerprint]ItemKeys

// ItemKeys are the digests of an item's GUID and link, or 0 for one that it lacks.
type ItemKeys struct{ GUID, Link int64 }

// knownItemSize is the length of a stored item: its fingerprint and its two keys.
const knownItemSize = 3 * 8

// Value packs the items, since every poll reads them. It gives NULL for a nil map.
func (k KnownItems) Value() (driver.Value, error) {
	if k == nil {
		return nil, nil
	}
	packed := make([]byte, 0, len(k)*knownItemSize)
	for fingerprint, keys := range k {
		for _, n := range [...]uint64{uint64(fingerprint), uint64(keys.GUID), uint64(keys.Link)} {
			packed = binary.BigEndian.AppendUint64(packed, n)
		}
	}
	return packed, nil
}

// Scan undoes Value.
func (k *KnownItems) Scan(stored any) error {
	packed, _ := stored.([]byte)
	if len(packed)%knownItemSize != 0 {
		return fmt.Errorf("a feed's known items cannot take %d bytes", len(packed))
	}
	*k = make(KnownItems, len(packed)/knownItemSize)
	for item := range slices.Chunk(packed, knownItemSize) {
		word := func(i int) uint64 { return binary.BigEndian.Uint64(item[8*i:]) }
		(*k)[Fingerprint(word(0))] = ItemKeys{GUID: int64(word(1)), Link: int64(word(2))}
	}
	return nil
}
