// Package overflow tells whether a feed that still shows an article that we hold has, all the same,
// moved on so far since its last reading that others may have come and gone unseen.
//
// A known article usually proves that nothing was missed. It does not if it is pinned, or if another
// of the outlet's feeds has brought it meanwhile.
package overflow

import (
	"time"

	"github.com/kiosque/kiosque/internal/press"
)

// Item is what a reading tells of one of a feed's items. Either time is zero if it is not known.
type Item struct {
	Date      time.Time // never after FirstSeen
	FirstSeen time.Time // through any of the outlet's feeds
}

// Reading is a feed's last reading that carried its document.
type Reading struct {
	At     time.Time
	Newest time.Time // the date of the newest item that the feed had shown by then
}

// Since reports whether a document fails to reach back to the last reading. That is so if most of its
// items have come since, and the rest are too old to be the end of the same list. In doubt it says no.
func Since(last Reading, items []Item) bool {
	if last.At.IsZero() || last.Newest.IsZero() {
		return false
	}
	var arrived int
	var newestArrived, newestLeft time.Time
	for _, item := range items {
		switch {
		case item.Date.IsZero():
			return false
		case item.FirstSeen.After(last.At) && item.Date.After(last.Newest):
			arrived++
			newestArrived = later(newestArrived, item.Date)
		default:
			newestLeft = later(newestLeft, item.Date)
		}
	}
	// The newest item may have been withdrawn, and a front page keeps whichever its editors choose.
	// So one that is left may be older than it by as much as the feed has advanced, up to a day.
	margin := min(newestArrived.Sub(last.Newest), press.Day)
	return IsMost(arrived, len(items)) && newestLeft.Before(last.Newest.Add(-margin))
}

// IsMost reports whether so many arrivals are enough for [Since] to find an overflow in a document.
func IsMost(arrived, items int) bool { return 2*arrived > items }

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
