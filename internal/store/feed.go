package store

import (
	"context"
	"fmt"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/text"
)

// FeedOwner returns the outlet that has a feed, under any spelling of its address or one that it moved from.
func (s *Store) FeedOwner(ctx context.Context, address string) (press.Outlet, error) {
	return one[press.Outlet](ctx, s,
		selectOutlets+`WHERE id IN (SELECT outlet_id FROM feeds WHERE identity = $1 OR first_identity = $1)`, text.Identity(address))
}

// AddFeed gives an outlet a feed, due at once. It returns 0 if any outlet has that feed already.
func (s *Store) AddFeed(ctx context.Context, outletID int64, feed press.FeedDraft) (int64, error) {
	id, err := orNone(one[int64](ctx, s, `
		WITH added AS (
			INSERT INTO feeds (outlet_id, url, identity, first_identity, site, title) VALUES ($1, $2, $3, $3, $4, $5)
			ON CONFLICT DO NOTHING RETURNING id
		)
		INSERT INTO tasks (outlet_id, kind, feed_id, site, due_at) SELECT $1, 'feed', id, $4, $6 FROM added
		RETURNING feed_id`,
		outletID, feed.URL, text.Identity(feed.URL), press.SiteOf(feed.URL), feed.Title, s.now()))
	if err != nil {
		return 0, fmt.Errorf("add feed %s: %w", feed.URL, err)
	}
	return id, nil
}

// SaveFeedTrouble records a poll that brought no document. Articles and validators stay as they were.
func (s *Store) SaveFeedTrouble(ctx context.Context, task press.Task, state press.FeedState, result press.Result) error {
	return s.InTx(ctx, func(tx *Store) error {
		err := tx.exec(ctx, `UPDATE feeds SET state = $2, rule = $3, detail = $4, last_attempt_at = $5 WHERE id = $1`,
			task.Feed.ID, state, result.Rule, result.Detail, tx.now())
		if err != nil {
			return err
		}
		return tx.FinishTask(ctx, task, result)
	})
}

// SavePoll stores a poll whole: its items, its validators and the next due time. It returns
// how many articles were new.
func (s *Store) SavePoll(ctx context.Context, task press.Task, poll press.Poll, result press.Result) (int, error) {
	err := s.InTx(ctx, func(tx *Store) error {
		var stored storedItems
		if !poll.NotModified {
			exists, err := tx.lockOutlet(ctx, task.Outlet.ID)
			if err != nil || !exists {
				return err
			}
			if stored, err = tx.storeItems(ctx, task, poll.Items); err != nil {
				return err
			}
			if err := tx.learn(ctx, task.Outlet, poll.Title, poll.SiteURL); err != nil {
				return err
			}
		}
		result.NewArticles = stored.added
		if err := tx.markPolled(ctx, poll, stored); err != nil {
			return err
		}
		if poll.Feed.URL != task.Feed.URL {
			if err := tx.moveFeed(ctx, task, poll.Feed.URL); err != nil {
				return err
			}
		}
		return tx.FinishTask(ctx, task, result)
	})
	if err != nil {
		return 0, fmt.Errorf("save the poll of %s: %w", task.URL, err)
	}
	return result.NewArticles, nil
}

func (s *Store) markPolled(ctx context.Context, poll press.Poll, stored storedItems) error {
	feed := poll.Feed
	return s.exec(ctx, `
		UPDATE feeds SET state = 'ok', rule = '', detail = '', last_attempt_at = $2, last_success_at = $2,
			etag = $3, last_modified = $4, moved_to = $5, moved_count = $6,
			last_full_at = CASE WHEN $7 THEN last_full_at ELSE $2 END,
			warnings = CASE WHEN $7 THEN warnings ELSE $8 END,
			title = CASE title WHEN '' THEN $9 ELSE title END,
			last_article_at = CASE WHEN $10 THEN $2 ELSE last_article_at END,
			gap_at = CASE WHEN $10 AND NOT $11 AND last_article_at IS NOT NULL THEN $2 ELSE gap_at END
		WHERE id = $1`,
		feed.ID, s.now(), feed.ETag, feed.LastModified, feed.MovedTo, feed.MovedCount,
		poll.NotModified, list(poll.Warnings), poll.Title, stored.added > 0, stored.overlap)
}

// moveFeed adopts a feed's new address, unless another feed has it.
func (s *Store) moveFeed(ctx context.Context, task press.Task, address string) error {
	moved, err := s.count(ctx, `
		WITH moved AS (
			UPDATE feeds SET url = $2, identity = $3, site = $4
			WHERE id = $1 AND NOT EXISTS (SELECT FROM feeds WHERE id <> $1 AND $3 IN (identity, first_identity))
			RETURNING id
		)
		UPDATE tasks SET site = $4 WHERE feed_id IN (TABLE moved)`,
		task.Feed.ID, address, text.Identity(address), press.SiteOf(address))
	if err != nil || moved == 0 {
		return err
	}
	return s.RecordEdit(ctx, press.Edit{
		Author: press.BotAuthor, Action: "move feed", Subject: task.Outlet.Slug,
		Detail: press.Text(task.Feed.URL + " to " + address), Reason: "it redirects there permanently",
	})
}
