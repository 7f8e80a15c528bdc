package store

import (
	"cmp"
	"context"
	"time"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/crawl/dedupe"
	"github.com/kiosque/kiosque/internal/news/section"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// storedItems is what came of storing a document's items.
type storedItems struct {
	added      int
	overlap    bool      // some item was known before this poll
	overflowed bool      // the feed does not reach back to its last reading, even if some item was known
	newest     time.Time // the date of the newest item, among those that were not skipped
	known      crawl.KnownItems
}

// itemWrites sorts a document's items by the statement that each calls for.
type itemWrites struct{ fresh, changed, rekeyed []itemRow }

// add reports whether the item is then stored just as its feed gives it.
func (w *itemWrites) add(item dedupe.Verdict, feedID int64) bool {
	if item.Outcome == dedupe.New {
		w.fresh = append(w.fresh, itemRow{Verdict: item, own: true})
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
		w.changed = append(w.changed, itemRow{Verdict: item, articleID: article.ID, own: own})
	case own && (article.Keys != item.Keys || article.GUID != item.GUID || article.FeedID == 0):
		w.rekeyed = append(w.rekeyed, itemRow{Verdict: item, articleID: article.ID, own: own})
	}
	return own
}

// classify gives a section and a genre to the items that are new or changed. The feed's title is
// the one on record or, at its first reading, the document's.
func (w *itemWrites) classify(feed crawl.Feed, documentTitle string) {
	source := section.Feed{URL: feed.URL, Title: cmp.Or(feed.Title, documentTitle)}
	for _, rows := range [][]itemRow{w.fresh, w.changed} {
		for i := range rows {
			row := &rows[i]
			row.section, row.genre = section.Of(row.Link, row.Title, source)
		}
	}
}

func recognizeItems(ctx context.Context, db pg.Reader, task crawl.Task, items []crawl.Item) ([]dedupe.Verdict, error) {
	return recognize(ctx, db, task.Outlet.ID, dedupe.NewDocument(task.Feed.ID, items, task.KnownItems))
}

// storeItems adds a document's new items and updates the changed ones. The outlet must be locked.
func storeItems(ctx context.Context, tx *pg.Tx, task crawl.Task, documentTitle string, items []dedupe.Verdict) (stored storedItems, err error) {
	stored.known = make(crawl.KnownItems, len(items))
	var writes itemWrites
	for _, item := range items {
		stored.overlap = stored.overlap || (item.Outcome != dedupe.New && item.Outcome != dedupe.Repeated)
		if date := dateOf(item, tx.Now()); date.After(stored.newest) {
			stored.newest = date
		}
		if writes.add(item, task.Feed.ID) && item.Unambiguous && item.Fingerprint != 0 {
			stored.known[item.Fingerprint] = item.Keys
		}
	}
	writes.classify(task.Feed, documentTitle)
	if stored.added, err = insertItems(ctx, tx, task, writes.fresh); err != nil {
		return stored, err
	}
	if err := rekeyItems(ctx, tx, task, writes.rekeyed); err != nil {
		return stored, err
	}
	edited, err := updateItems(ctx, tx, task, writes.changed)
	if stored.added < len(writes.fresh) || edited < len(writes.changed) {
		stored.known = nil // an exclusion kept some out, and may be lifted
	}
	return stored, err
}

// dateOf returns an item's date, or zero if nothing tells it. That is never after its first sight,
// or a feed that dates its items in the future, or anew at each request, would never seem silent.
func dateOf(item dedupe.Verdict, now time.Time) time.Time {
	var firstSeen time.Time
	switch {
	case item.Outcome == dedupe.New:
		firstSeen = now
	case item.Outcome == dedupe.Stored:
		firstSeen = item.Article.FirstSeenAt
	case item.Outcome == dedupe.Deleted && item.Published.Before(now):
		return item.Published
	}
	if item.Published.IsZero() || item.Published.After(firstSeen) {
		return firstSeen
	}
	return item.Published
}
