package store

import (
	"context"
	"fmt"
	"slices"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/crawl/dedupe"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// continueCatchUp keeps a feed's task due, to read the next of its older pages.
func continueCatchUp(ctx context.Context, tx *pg.Tx, task crawl.Task, catchUp crawl.CatchUp) error {
	err := pg.Exec(ctx, tx, `UPDATE feeds SET catch_up = @catch_up::jsonb WHERE id = @feed AND url = @url`,
		pg.Args{"catch_up": catchUp, "feed": task.Feed.ID, "url": task.Feed.URL})
	if err != nil {
		return err
	}
	return ParkTask(ctx, tx, task, crawl.Trail{}, 0)
}

// SaveOlderPage stores one of a feed's older pages, whose own older page is at next. The poll ends
// at the first article known before it, at a page that brings nothing, or at the last page allowed (R9).
func SaveOlderPage(
	ctx context.Context, db pg.Writer, task crawl.Task, items []crawl.Item, next string, result crawl.Result,
) (saved SavedPoll, err error) {
	err = db.InTx(ctx, func(tx *pg.Tx) error {
		saved = SavedPoll{}
		catchUp := *task.Feed.CatchUp
		if held, err := lockFeed(ctx, tx, task); err != nil || !held {
			return err
		}
		verdicts, err := recognizeItems(ctx, tx, task, items)
		if err != nil {
			return err
		}
		stored, err := storeItems(ctx, tx, task, "", verdicts)
		if err != nil {
			return err
		}
		// An article published meanwhile pushes one that this poll has just stored onto the next page.
		reached := slices.ContainsFunc(verdicts, func(item dedupe.Verdict) bool {
			return item.Outcome == dedupe.Deleted || (item.Outcome == dedupe.Stored && item.Article.FirstSeenAt.Before(catchUp.StartedAt))
		})
		catchUp.Next = next
		catchUp.Pages++
		catchUp.Added += stored.added
		saved.Added = catchUp.Added
		saved.Unfinished = !reached && stored.added > 0 && next != "" && catchUp.Pages < press.MaxOlderPages
		if saved.Unfinished {
			return continueCatchUp(ctx, tx, task, catchUp)
		}
		overflowed, err := hasOverflowed(ctx, tx, task, verdicts)
		if err != nil {
			return err
		}
		return endPoll(ctx, tx, task, catchUp.Poll, storedItems{added: catchUp.Added, overlap: reached, overflowed: overflowed}, result)
	})
	if err != nil {
		return SavedPoll{}, fmt.Errorf("save an older page of %s: %w", task.URL, err)
	}
	return saved, nil
}
