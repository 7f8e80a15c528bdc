package store

import (
	"context"

	"github.com/kiosque/kiosque/internal/dedupe"
	"github.com/kiosque/kiosque/internal/press"
)

// storedItems is what came of storing a document's items.
type storedItems struct {
	added   int
	overlap bool // some item was known before this poll
	settled press.Settled
}

// itemWrites sorts a document's items by the statement that each calls for.
type itemWrites struct{ fresh, changed, rekeyed itemColumns }

// add reports whether the item is then stored just as its feed gives it.
func (w *itemWrites) add(item dedupe.Verdict, feedID int64) bool {
	if item.Outcome == dedupe.New {
		w.fresh.add(item, 0, true)
	}
	if item.Outcome != dedupe.Stored {
		return item.Outcome == dedupe.New || item.Outcome == dedupe.Skipped
	}
	// Only the feed that brought an article edits it: two feeds would undo each other at every poll.
	article := item.Article
	own := article.FeedID == feedID || article.FeedID == 0
	fillsGap := (item.Image != "" && article.Image == "") || (item.Description != "" && article.Description == "")
	switch {
	case own && article.Digest != item.Digest, !own && fillsGap:
		w.changed.add(item, article.ID, own)
	case own && (article.Keys != item.Keys || article.GUID != item.GUID || article.FeedID == 0):
		w.rekeyed.add(item, article.ID, own)
	}
	return own
}

func (s *Store) recognizeItems(ctx context.Context, task press.Task, items []press.Item) ([]dedupe.Verdict, error) {
	return s.recognize(ctx, task.Outlet.ID, dedupe.NewDocument(task.Feed.ID, items, task.Settled))
}

// storeItems adds a document's new items and updates the changed ones. The outlet must be locked.
func (s *Store) storeItems(ctx context.Context, task press.Task, items []dedupe.Verdict) (stored storedItems, err error) {
	stored.settled = make(press.Settled, len(items))
	var writes itemWrites
	for _, item := range items {
		stored.overlap = stored.overlap || (item.Outcome != dedupe.New && item.Outcome != dedupe.Repeated)
		if writes.add(item, task.Feed.ID) && item.Unambiguous && item.Fingerprint != 0 {
			stored.settled[item.Fingerprint] = item.Keys
		}
	}
	if stored.added, err = s.insertItems(ctx, task, writes.fresh); err != nil {
		return stored, err
	}
	if err := s.rekeyItems(ctx, task, writes.rekeyed); err != nil {
		return stored, err
	}
	edited, err := s.updateItems(ctx, task, writes.changed)
	if stored.added < len(writes.fresh.ids) || edited < len(writes.changed.ids) {
		stored.settled = nil // an exclusion kept some out, and may be lifted
	}
	return stored, err
}
