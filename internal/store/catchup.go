package store

import (
	"context"
	"fmt"
	"slices"

	"github.com/kiosque/kiosque/internal/dedupe"
	"github.com/kiosque/kiosque/internal/press"
)

// continueCatchUp keeps a feed's task due, to read the next of its older pages.
func (s *Store) continueCatchUp(ctx context.Context, task press.Task, catchUp press.CatchUp) error {
	err := s.execJSON(ctx, `UPDATE feeds SET catch_up = $1 WHERE id = $2 AND url = $3`, catchUp, task.Feed.ID, task.Feed.URL)
	if err != nil {
		return err
	}
	return s.ParkTask(ctx, task, press.Trail{}, 0)
}

// SaveOlderPage stores one of a feed's older pages, whose own older page is at next. The poll ends
// at the first article known before it, at a page that brings nothing, or at the last page allowed (R9).
func (s *Store) SaveOlderPage(ctx context.Context, task press.Task, items []press.Item, next string, result press.Result) (saved SavedPoll, err error) {
	catchUp := *task.Feed.CatchUp
	err = s.InTx(ctx, func(tx *Store) error {
		if held, err := tx.lockFeed(ctx, task); err != nil || !held {
			return err
		}
		verdicts, err := tx.recognizeItems(ctx, task, items)
		if err != nil {
			return err
		}
		stored, err := tx.storeItems(ctx, task, verdicts)
		if err != nil {
			return err
		}
		// An article published meanwhile pushes one that this poll has just stored onto the next page.
		reached := slices.ContainsFunc(verdicts, func(item dedupe.Verdict) bool {
			return item.Outcome == dedupe.Deleted || (item.Outcome == dedupe.Stored && item.Article.FirstSeenAt.Before(catchUp.StartedAt))
		})
		catchUp.Next, catchUp.Pages, catchUp.Added = next, catchUp.Pages+1, catchUp.Added+stored.added
		saved = SavedPoll{Added: catchUp.Added, Unfinished: !reached && stored.added > 0 && next != "" && catchUp.Pages < press.MaxOlderPages}
		if saved.Unfinished {
			return tx.continueCatchUp(ctx, task, catchUp)
		}
		return tx.endPoll(ctx, task, catchUp.Poll, storedItems{added: catchUp.Added, overlap: reached}, result)
	})
	if err != nil {
		return SavedPoll{}, fmt.Errorf("save an older page of %s: %w", task.URL, err)
	}
	return saved, nil
}
