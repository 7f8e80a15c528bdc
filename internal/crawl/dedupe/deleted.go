package dedupe

import (
	"slices"
	"time"
)

// wasDeleted reports whether an item is an article that a purge or the retention removed. Only
// its keys are left to judge by, and keys get reused: an item that is dated after the deletion
// passes if something else about it is new too.
func wasDeleted(item *entry, deleted map[int64]time.Time, stored *index) bool {
	latest := func(keys ...int64) (at time.Time) {
		for _, key := range keys {
			if deleted[key].After(at) {
				at = deleted[key]
			}
		}
		return at
	}
	if !latest(contentKey(item.Item)).IsZero() {
		return true
	}
	var byGUID time.Time
	byLink := latest(item.link.keys("link")...)
	if item.hasOwnGUID() && item.guid.anchor == "" {
		byGUID = latest(item.guid.keys("guid")...)
	}
	switch {
	case !byGUID.IsZero() && (!byLink.IsZero() || item.Link == ""):
		return true
	case !byGUID.IsZero():
		return !item.Published.After(byGUID)
	case byLink.IsZero(), followsStoredEdition(item, stored):
		return false
	case item.Published.IsZero():
		return !item.sharedLink
	default:
		return !item.Published.After(byLink) || (!item.hasOwnGUID() && item.link.anchor == "" && item.hasOwnAddress())
	}
}

// followsStoredEdition reports whether an item is later than an article still held at its link.
// The retention deletes an edition of a daily column every day, which says nothing of today's.
func followsStoredEdition(item *entry, stored *index) bool {
	return slices.ContainsFunc(stored.byLink[item.link.name], func(i int) bool {
		return item.Published.After(stored.entries[i].Published)
	})
}
