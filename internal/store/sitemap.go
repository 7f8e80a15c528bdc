package store

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
	"github.com/kiosque/kiosque/internal/text"
)

// HasFeed reports whether an outlet has a feed that is neither paused nor gone, and so no need of a sitemap (R7).
func HasFeed(ctx context.Context, db pg.Reader, outletID int64) (bool, error) {
	return pg.One[bool](ctx, db, `SELECT EXISTS (SELECT FROM feeds WHERE outlet_id = $1 AND kind = 'feed' AND NOT paused AND state <> 'gone')`, outletID)
}

// SetSitemap gives an outlet a sitemap in place of any other, or with "" turns it off. Its articles stay.
func SetSitemap(ctx context.Context, db pg.Writer, outletID int64, address string) error {
	err := pg.Exec(ctx, db, `DELETE FROM feeds WHERE outlet_id = $1 AND kind = 'sitemap' AND url <> $2`, outletID, address)
	if err != nil || address == "" {
		return err
	}
	isSet, err := pg.One[bool](ctx, db, `
		WITH added AS (
			INSERT INTO feeds (outlet_id, kind, url, identity, first_identity, site, title) VALUES ($1, 'sitemap', $2, $3, $3, $4, '')
			ON CONFLICT DO NOTHING RETURNING id
		), scheduled AS (
			INSERT INTO tasks (outlet_id, kind, feed_id, site, due_at) SELECT $1, 'sitemap', id, $4, $5 FROM added
		)
		SELECT EXISTS (TABLE added) OR EXISTS (SELECT FROM feeds WHERE outlet_id = $1 AND kind = 'sitemap')`,
		outletID, address, text.Identity(address), press.SiteOf(address), db.Now())
	if err == nil && !isSet {
		return press.Conflictf("%s is already read, as a feed or for another outlet", address)
	}
	return err
}

// SetSitemapCompletes says whether an outlet's sitemap is read beside its feeds, and reports false if it has none.
func SetSitemapCompletes(ctx context.Context, db pg.Writer, outletID int64, completes bool) (bool, error) {
	return pg.One[bool](ctx, db, `
		WITH sitemap AS (UPDATE feeds SET completes = $2 WHERE outlet_id = $1 AND kind = 'sitemap' RETURNING id),
		woken AS (UPDATE tasks SET due_at = least(due_at, $3) WHERE feed_id IN (TABLE sitemap) AND held_by = 'R7' AND $2)
		SELECT EXISTS (TABLE sitemap)`, outletID, completes, db.Now())
}

// SitemapCompletes reports whether an outlet has a sitemap that is read beside its feeds.
func SitemapCompletes(ctx context.Context, db pg.Reader, outletID int64) (bool, error) {
	return pg.One[bool](ctx, db, `SELECT EXISTS (SELECT FROM feeds WHERE outlet_id = $1 AND completes)`, outletID)
}

// SitemapPoll returns where a sitemap's poll stands.
func SitemapPoll(ctx context.Context, db pg.Reader, feedID int64) (crawl.SitemapPoll, error) {
	row, err := pg.OrNone(pg.One[struct{ Walk crawl.SitemapPoll }](ctx, db, `SELECT coalesce(walk, '{}') AS walk FROM feeds WHERE id = $1`, feedID))
	return row.Walk, err
}

func saveWalk(ctx context.Context, db pg.Writer, task crawl.Task, walk crawl.SitemapPoll) error {
	encoded, err := json.Marshal(walk)
	if err != nil {
		return err
	}
	return pg.Exec(ctx, db, `UPDATE feeds SET walk = $3 WHERE id = $1 AND url = $2`, task.Feed.ID, task.Feed.URL, encoded)
}

// SaveSitemapStep stores one document's articles with the walk's progress. While the walk has a queue
// its task stays due; at its end the poll is recorded with result. It returns the poll's new articles so far.
func SaveSitemapStep(ctx context.Context, db pg.Writer, task crawl.Task, walk crawl.SitemapPoll, items []crawl.Item, result crawl.Result) (int, error) {
	err := db.InTx(ctx, func(tx *pg.Tx) error {
		if held, err := lockFeed(ctx, tx, task); err != nil || !held {
			return err
		}
		verdicts, err := recognizeItems(ctx, tx, task, items)
		if err != nil {
			return err
		}
		stored, err := storeItems(ctx, tx, task, verdicts)
		if err != nil {
			return err
		}
		walk.Added, walk.Overlap = walk.Added+stored.added, walk.Overlap || stored.overlap
		if len(walk.Queue) == 0 {
			return endWalk(ctx, tx, task, walk, result)
		}
		if err := saveWalk(ctx, tx, task, walk); err != nil {
			return err
		}
		return ParkTask(ctx, tx, task, crawl.Trail{}, 0)
	})
	if err != nil {
		return 0, fmt.Errorf("save the poll of %s: %w", task.URL, err)
	}
	return walk.Added, nil
}

func endWalk(ctx context.Context, db pg.Writer, task crawl.Task, walk crawl.SitemapPoll, result crawl.Result) error {
	if err := saveWalk(ctx, db, task, crawl.SitemapPoll{Known: walk.Read}); err != nil {
		return err
	}
	poll := crawl.Poll{Feed: task.Feed, NotModified: !walk.Changed, Warnings: walk.Warnings}
	return finishPoll(ctx, db, task, poll, storedItems{added: walk.Added, overlap: walk.Overlap}, result)
}

// SaveSitemapTrouble ends a poll that could not go on. The next starts again from the top.
func SaveSitemapTrouble(ctx context.Context, db pg.Writer, task crawl.Task, walk crawl.SitemapPoll, state press.FeedState, result crawl.Result) error {
	return db.InTx(ctx, func(tx *pg.Tx) error {
		if err := saveWalk(ctx, tx, task, crawl.SitemapPoll{Known: walk.Known}); err != nil {
			return err
		}
		return SaveFeedTrouble(ctx, tx, task, state, result)
	})
}
