package store

import (
	"context"
	"fmt"
	"slices"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/crawl/dedupe"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
	"github.com/kiosque/kiosque/internal/text"
)

// FeedOwner returns the outlet that has a feed, under any spelling of its address or one that it moved from.
func FeedOwner(ctx context.Context, db pg.Reader, address string) (press.Outlet, error) {
	return pg.One[press.Outlet](ctx, db,
		selectOutlets+`WHERE id IN (SELECT outlet_id FROM feeds WHERE identity = $1 OR first_identity = $1)`, text.Identity(address))
}

// AddFeed gives an outlet a feed, due at once. It returns 0 if any outlet has that feed already.
func AddFeed(ctx context.Context, db pg.Writer, outletID int64, feed press.FeedDraft) (int64, error) {
	id, err := pg.OrNone(pg.One[int64](ctx, db, `
		WITH added AS (
			INSERT INTO feeds (outlet_id, url, identity, first_identity, site, title) VALUES ($1, $2, $3, $3, $4, $5)
			ON CONFLICT DO NOTHING RETURNING id
		)
		INSERT INTO tasks (outlet_id, kind, feed_id, site, due_at) SELECT $1, 'feed', id, $4, $6 FROM added
		RETURNING feed_id`,
		outletID, feed.URL, text.Identity(feed.URL), press.SiteOf(feed.URL), feed.Title, db.Now()))
	if err != nil {
		return 0, fmt.Errorf("add feed %s: %w", feed.URL, err)
	}
	return id, nil
}

// SaveFeedTrouble records a poll that brought no document. Articles and validators stay as they were.
func SaveFeedTrouble(ctx context.Context, db pg.Writer, task crawl.Task, state press.FeedState, result crawl.Result) error {
	return db.InTx(ctx, func(tx *pg.Tx) error {
		err := pg.Exec(ctx, tx, `UPDATE feeds SET state = $2, rule = $3, detail = $4, last_attempt_at = $5, moved_count = 0 WHERE id = $1`,
			task.Feed.ID, state, result.Rule, result.Detail, tx.Now())
		if err != nil {
			return err
		}
		return FinishTask(ctx, tx, task, result)
	})
}

// SavedPoll is what came of storing a feed's document.
type SavedPoll struct {
	Added int // new articles, since the poll began
	// Unfinished says that the task is still due, to read an older page.
	Unfinished bool
}

// SavePoll stores a poll whole: its items, its validators and the next due time. It stores nothing,
// and returns crawl.ErrStranger, if the document came from another site and is not the outlet's feed.
func SavePoll(ctx context.Context, db pg.Writer, task crawl.Task, poll crawl.Poll, result crawl.Result) (saved SavedPoll, err error) {
	if poll.NotModified && poll.Feed.URL == task.Feed.URL {
		err = finishPoll(ctx, db, task, poll, storedItems{}, result) // the commonest poll, in one statement
	} else {
		err = db.InTx(ctx, func(tx *pg.Tx) error {
			saved, err = storePoll(ctx, tx, task, poll, result)
			return err
		})
	}
	if err != nil {
		return SavedPoll{}, fmt.Errorf("save the poll of %s: %w", task.URL, err)
	}
	return saved, nil
}

func storePoll(ctx context.Context, tx *pg.Tx, task crawl.Task, poll crawl.Poll, result crawl.Result) (SavedPoll, error) {
	held, err := lockFeed(ctx, tx, task)
	if err != nil {
		return SavedPoll{}, err
	}
	if !held {
		// The poll counts (R1), but its validators are not kept, so the next brings its items again.
		return SavedPoll{}, FinishTask(ctx, tx, task, result)
	}
	verdicts, err := recognizeItems(ctx, tx, task, poll.Items)
	if err != nil {
		return SavedPoll{}, err
	}
	if poll.MustProveItself && !slices.ContainsFunc(verdicts, dedupe.Verdict.Recognized) {
		return SavedPoll{}, crawl.ErrStranger
	}
	stored, err := storeItems(ctx, tx, task, verdicts)
	if err != nil {
		return SavedPoll{}, err
	}
	if err := Learn(ctx, tx, task.Outlet, poll.Title, poll.SiteURL); err != nil {
		return SavedPoll{}, err
	}
	gap := stored.added > 0 && !stored.overlap && !task.Feed.LastFullAt.IsZero()
	if gap && poll.Next != "" {
		catchUp := crawl.CatchUp{Poll: poll, Next: poll.Next, Added: stored.added, StartedAt: poll.ReadAt}
		return SavedPoll{Added: stored.added, Unfinished: true}, continueCatchUp(ctx, tx, task, catchUp)
	}
	return SavedPoll{Added: stored.added}, endPoll(ctx, tx, task, poll, stored, result)
}

// endPoll is finishPoll for a poll that may also have moved its feed.
func endPoll(ctx context.Context, db pg.Writer, task crawl.Task, poll crawl.Poll, stored storedItems, result crawl.Result) error {
	if err := finishPoll(ctx, db, task, poll, stored, result); err != nil || poll.Feed.URL == task.Feed.URL {
		return err
	}
	return moveFeed(ctx, db, task, poll.Feed.URL)
}

// ReplaceFeed puts in a feed's place the feeds that the page at its address lists, and returns how
// many it added. If the outlets have them all already, it changes nothing.
func ReplaceFeed(ctx context.Context, db pg.Writer, task crawl.Task, listed []press.FeedDraft) (added int, err error) {
	err = db.InTx(ctx, func(tx *pg.Tx) error {
		if held, err := lockFeed(ctx, tx, task); err != nil || !held {
			return err
		}
		for _, feed := range listed {
			id, err := AddFeed(ctx, tx, task.Outlet.ID, feed)
			if err != nil {
				return err
			}
			if id != 0 {
				added++
			}
		}
		if added == 0 {
			return nil
		}
		if err := DeleteFeed(ctx, tx, task.Feed.ID); err != nil {
			return err
		}
		return RecordEdit(ctx, tx, press.Edit{
			Author: press.BotAuthor, Action: "remove feed", Subject: task.Outlet.Slug,
			Detail: press.Text(task.URL), Reason: "it is a page that lists feeds, which are followed in its place",
		})
	})
	return added, err
}

// lockFeed locks a task's outlet and feed, and reports false if an editor has since parted or removed them.
func lockFeed(ctx context.Context, tx *pg.Tx, task crawl.Task) (bool, error) {
	n, err := pg.Count(ctx, tx, `SELECT FROM outlets o JOIN feeds f ON f.outlet_id = o.id WHERE o.id = $1 AND f.id = $2 FOR NO KEY UPDATE`,
		task.Outlet.ID, task.Feed.ID)
	return n == 1, err
}

// finishPoll records a feed's success and finishes its task, unless an editor has given it another
// address meanwhile. The feed's row is locked before the task's, as an editor's change locks them.
func finishPoll(ctx context.Context, db pg.Writer, task crawl.Task, poll crawl.Poll, stored storedItems, result crawl.Result) error {
	feed := poll.Feed
	result.NewArticles = stored.added
	return pg.Exec(ctx, db, `
		WITH polled AS (
			UPDATE feeds SET state = 'ok', rule = '', detail = '', last_attempt_at = $3, last_success_at = $3,
				etag = $13, last_modified = $14, moved_to = $15, moved_count = $16, vouched_host = $23, catch_up = NULL,
				last_full_at = CASE WHEN $17 THEN last_full_at ELSE $3 END,
				warnings = CASE WHEN $17 THEN warnings ELSE $18 END,
				settled = CASE WHEN $17 THEN settled ELSE $19 END,
				title = CASE title WHEN '' THEN $20 ELSE title END,
				last_article_at = CASE WHEN $7::integer > 0 THEN $3 ELSE last_article_at END,
				gap_at = CASE WHEN $7 > 0 AND NOT $21 AND last_article_at IS NOT NULL THEN $3 ELSE gap_at END
			WHERE id = $12 AND url = $22 RETURNING id
		), `+finishTask+` AND EXISTS (TABLE polled)`,
		finishArgs(db, task, result, feed.ID, feed.ETag, feed.LastModified, feed.MovedTo, feed.MovedCount,
			poll.NotModified, pg.NotNull(poll.Warnings), stored.known, poll.Title, stored.overlap, task.Feed.URL, feed.VouchedHost)...)
}

// moveFeed adopts a feed's new address. If another feed has that, this one is retired: both would read it (R1).
func moveFeed(ctx context.Context, db pg.Writer, task crawl.Task, address string) error {
	moved, err := pg.Count(ctx, db, `
		WITH `+carryFormerHomes+`, moved AS (
			UPDATE feeds SET url = $2, identity = $3, site = $4
			WHERE id = $1 AND url = $5 AND NOT EXISTS (SELECT FROM feeds WHERE id <> $1 AND $3 IN (identity, first_identity))
			RETURNING id
		)
		UPDATE tasks SET site = $4 WHERE feed_id IN (TABLE moved)`,
		task.Feed.ID, address, text.Identity(address), press.SiteOf(address), task.Feed.URL)
	if err != nil {
		return err
	}
	if moved == 0 {
		return pg.Exec(ctx, db, `
			WITH retired AS (UPDATE feeds SET state = 'gone', detail = $3 WHERE id = $1 AND url = $2 RETURNING id)
			UPDATE tasks SET due_at = urgent_since, period_ns = 0 WHERE feed_id IN (TABLE retired)`,
			task.Feed.ID, task.Feed.URL, "it redirects permanently to "+address+", which is another feed's address")
	}
	return RecordEdit(ctx, db, press.Edit{
		Author: press.BotAuthor, Action: "move feed", Subject: task.Outlet.Slug,
		Detail: press.Text(task.Feed.URL + " to " + address), Reason: "it redirects there permanently",
	})
}
