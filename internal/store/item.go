package store

import (
	"context"

	"github.com/kiosque/kiosque/internal/press"
)

type storedItems struct {
	added   int
	overlap bool // some item was known already
	settled press.Settled
}

// settle lets the next poll skip an item, unless what it is depends on the rest of its document.
func (s *storedItems) settle(item keyedItem) {
	if item.Fingerprint != 0 && !item.doubtful {
		s.settled[item.Fingerprint] = press.ItemKeys{GUID: item.guidKey, Link: item.linkKey}
	}
}

// storeItems adds a document's new items and updates the changed ones. The outlet must be locked.
func (s *Store) storeItems(ctx context.Context, task press.Task, items []press.Item) (storedItems, error) {
	keyed := identify(items, task.Settled)
	known, err := s.archiveFor(ctx, task.Outlet.ID, keyed)
	if err != nil {
		return storedItems{}, err
	}
	stored := storedItems{settled: make(press.Settled, len(keyed))}
	var fresh, changed itemColumns
	matched := map[int64]bool{}
	for _, item := range keyed {
		if item.Skipped {
			stored.overlap = true
			stored.settle(item)
			continue
		}
		article, ok := known.find(item, task.Feed.ID)
		stored.overlap = stored.overlap || ok
		own := article.FeedID == task.Feed.ID || article.FeedID == 0
		fillsGap := (item.Image != "" && !article.HasImage) || (item.Description != "" && !article.HasDescription)
		sameKeys := article.GUIDKey == item.guidKey && article.LinkKey == item.linkKey
		if !ok || (own && sameKeys && !matched[article.ID]) {
			stored.settle(item)
		}
		switch {
		case !ok:
			fresh.add(item, 0, true)
		case article.ID == 0 || matched[article.ID]:
		// Only the feed that brought an article edits it: two feeds would undo each other at every poll.
		case own && article.Digest != item.digest, !own && fillsGap:
			changed.add(item, article.ID, own)
		}
		matched[article.ID] = true
	}
	if stored.added, err = s.insertItems(ctx, task, fresh); err != nil {
		return stored, err
	}
	edited, err := s.updateItems(ctx, task, changed)
	if stored.added < len(fresh.ids) || edited < len(changed.ids) {
		stored.settled = nil // an exclusion kept some out, and may be lifted
	}
	return stored, err
}
