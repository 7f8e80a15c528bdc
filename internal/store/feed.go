package store

import (
	"context"
	"fmt"
	"slices"

	"github.com/uptrace/bun"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/crawl/dedupe"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
	"github.com/kiosque/kiosque/internal/text"
)

// feedRow has the columns of a feed that are read or set on their own.
type feedRow struct {
	bun.BaseModel `bun:"table:feeds,alias:feed"`

	ID     int64 `bun:",pk"`
	URL    string
	Title  string
	Paused bool
}

// FeedOwner returns the outlet that has a feed, under any spelling of its address or one that it moved from.
func FeedOwner(ctx context.Context, db pg.Reader, address string) (press.Outlet, error) {
	return pg.One[press.Outlet](ctx, db,
		selectOutlets+`WHERE id IN (SELECT outlet_id FROM feeds WHERE identity = @identity OR first_identity = @identity)`,
		pg.Args{"identity": text.Identity(address)})
}

// AddFeed gives an outlet a feed, due at once. It returns 0 if any outlet has that feed already.
func AddFeed(ctx context.Context, db pg.Writer, outletID int64, feed press.FeedDraft) (int64, error) {
	id, err := pg.OrNone(pg.One[int64](ctx, db, `
		WITH added AS (
			INSERT INTO feeds (outlet_id, url, identity, first_identity, site, title)
			VALUES (@outlet, @url, @identity, @identity, @site, @title)
			ON CONFLICT DO NOTHING RETURNING id
		)
		INSERT INTO tasks (outlet_id, kind, feed_id, site, due_at) SELECT @outlet, 'feed', id, @site, @now FROM added
		RETURNING feed_id`,
		pg.Args{
			"outlet": outletID, "url": feed.URL, "identity": text.Identity(feed.URL),
			"site": press.SiteOf(feed.URL), "title": feed.Title, "now": db.Now(),
		}))
	if err != nil {
		return 0, fmt.Errorf("add feed %s: %w", feed.URL, err)
	}
	return id, nil
}

// SaveFeedTrouble records a poll that brought no document, unless an editor has given the feed another
// address meanwhile. Articles and validators stay as they were. A retirement goes on the editors' record.
func SaveFeedTrouble(ctx context.Context, db pg.Writer, task crawl.Task, state press.FeedState, result crawl.Result) error {
	return db.InTx(ctx, func(tx *pg.Tx) error {
		saved, err := pg.Count(ctx, tx, `
			UPDATE feeds SET state = @state, rule = @rule, detail = @detail, last_attempt_at = @now, moved_count = 0
			WHERE id = @feed AND url = @url`,
			pg.Args{"feed": task.Feed.ID, "url": task.Feed.URL, "state": state, "rule": result.Rule, "detail": result.Detail, "now": tx.Now()})
		if err != nil || saved == 0 {
			return err
		}
		if err := FinishTask(ctx, tx, task, result); err != nil || state != press.FeedGone {
			return err
		}
		return RecordEdit(ctx, tx, press.Edit{
			Author: press.BotAuthor, Action: "retire feed", Subject: task.Outlet.Slug,
			Detail: press.Text(task.URL), Reason: press.Text(result.Detail),
		})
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
	db = pg.Frequent(db)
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
	stored, err := storeItems(ctx, tx, task, poll.Title, verdicts)
	if err != nil {
		return SavedPoll{}, err
	}
	if err := Learn(ctx, tx, task.Outlet, nameFromPoll(task, poll), poll.SiteURL); err != nil {
		return SavedPoll{}, err
	}
	poll.NewestItemAt = stored.newest
	// R9 allows older pages only if no item was known, even where a known one hides an overflow.
	allNew := stored.added > 0 && !stored.overlap && !task.Feed.LastFullAt.IsZero()
	if allNew && poll.Next != "" {
		catchUp := crawl.CatchUp{Poll: poll, Next: poll.Next, Added: stored.added, StartedAt: poll.ReadAt}
		return SavedPoll{Added: stored.added, Unfinished: true}, continueCatchUp(ctx, tx, task, catchUp)
	}
	if stored.overflowed, err = hasOverflowed(ctx, tx, task, verdicts); err != nil {
		return SavedPoll{}, err
	}
	return SavedPoll{Added: stored.added}, endPoll(ctx, tx, task, poll, stored, result)
}

// endPoll is finishPoll for a poll that may also have moved its feed.
func endPoll(ctx context.Context, tx *pg.Tx, task crawl.Task, poll crawl.Poll, stored storedItems, result crawl.Result) error {
	if err := finishPoll(ctx, tx, task, poll, stored, result); err != nil {
		return err
	}
	if poll.Feed.URL == task.Feed.URL {
		return nil
	}
	return moveFeed(ctx, tx, task, poll.Feed.URL)
}

// ReplaceFeed puts in a feed's place the feeds that the page at its address lists, and returns how
// many it added. If the outlets have them all already, it changes nothing.
func ReplaceFeed(ctx context.Context, db pg.Writer, task crawl.Task, listed []press.FeedDraft) (added int, err error) {
	err = db.InTx(ctx, func(tx *pg.Tx) error {
		added = 0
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

// lockFeed locks a task's outlet and feed, and reports false if an editor has since removed
// either, or moved the feed to another outlet.
func lockFeed(ctx context.Context, tx *pg.Tx, task crawl.Task) (bool, error) {
	n, err := pg.Count(ctx, tx, `
		SELECT FROM outlets o JOIN feeds f ON f.outlet_id = o.id
		WHERE o.id = @outlet AND f.id = @feed FOR NO KEY UPDATE`,
		pg.Args{"outlet": task.Outlet.ID, "feed": task.Feed.ID})
	return n == 1, err
}

// moveFeed adopts a feed's new address. If another feed has that, this one is retired: both would read it (R1).
func moveFeed(ctx context.Context, tx *pg.Tx, task crawl.Task, address string) error {
	moved, err := pg.Count(ctx, tx, `
		WITH `+carryFormerHomes+`, moved AS (
			UPDATE feeds SET url = @url, identity = @identity, site = @site
			WHERE id = @feed AND url = @former_url
				AND NOT EXISTS (SELECT FROM feeds WHERE id <> @feed AND @identity IN (identity, first_identity))
			RETURNING id
		)
		UPDATE tasks SET site = @site WHERE feed_id IN (TABLE moved)`,
		pg.Args{
			"feed": task.Feed.ID, "url": address, "identity": text.Identity(address),
			"site": press.SiteOf(address), "former_url": task.Feed.URL,
		})
	if err != nil {
		return err
	}
	if moved == 0 {
		return pg.Exec(ctx, tx, `
			WITH retired AS (UPDATE feeds SET state = 'gone', detail = @detail WHERE id = @feed AND url = @former_url RETURNING id)
			UPDATE tasks SET due_at = urgent_since, period_ns = 0 WHERE feed_id IN (TABLE retired)`,
			pg.Args{
				"feed": task.Feed.ID, "former_url": task.Feed.URL,
				"detail": "it redirects permanently to " + address + ", which is another feed's address",
			})
	}
	return RecordEdit(ctx, tx, press.Edit{
		Author: press.BotAuthor, Action: "move feed", Subject: task.Outlet.Slug,
		Detail: press.Text(task.Feed.URL + " to " + address), Reason: "it redirects there permanently",
	})
}

// nameFromPoll returns the name that a feed gives an outlet that has none.
func nameFromPoll(task crawl.Task, poll crawl.Poll) string {
	if task.Outlet.Named {
		return ""
	}
	return press.NameInTitle(poll.Title, task.Outlet.SiteURL)
}
