package store

import (
	"context"
	"fmt"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
	"github.com/kiosque/kiosque/internal/text"
)

// HasFeed reports whether an outlet has a feed that is neither paused nor gone, and so no need of a sitemap (R7).
func HasFeed(ctx context.Context, db pg.Reader, outletID int64) (bool, error) {
	return db.NewSelect().Model((*feedRow)(nil)).
		Where("outlet_id = ?", outletID).
		Where("kind = 'feed' AND NOT paused AND state <> 'gone'").
		Exists(ctx)
}

// SetSitemap gives an outlet a sitemap in place of any other, or with "" turns it off. Its articles stay.
func SetSitemap(ctx context.Context, db pg.Writer, outletID int64, address string) error {
	return db.InTx(ctx, func(tx *pg.Tx) error {
		_, err := tx.NewDelete().Model((*feedRow)(nil)).
			Where("outlet_id = ? AND kind = 'sitemap' AND url <> ?", outletID, address).
			Exec(ctx)
		if err != nil || address == "" {
			return err
		}
		return addSitemap(ctx, tx, outletID, address)
	})
}

// addSitemap gives an outlet a sitemap, due at once, unless it has that one already.
func addSitemap(ctx context.Context, db pg.Writer, outletID int64, address string) error {
	isSet, err := pg.One[bool](ctx, db, `
		WITH added AS (
			INSERT INTO feeds (outlet_id, kind, url, identity, first_identity, site, title)
			VALUES (@outlet, 'sitemap', @url, @identity, @identity, @site, '')
			ON CONFLICT DO NOTHING RETURNING id
		), scheduled AS (
			INSERT INTO tasks (outlet_id, kind, feed_id, site, due_at) SELECT @outlet, 'sitemap', id, @site, @now FROM added
		)
		SELECT EXISTS (TABLE added) OR EXISTS (SELECT FROM feeds WHERE outlet_id = @outlet AND kind = 'sitemap')`,
		pg.Args{
			"outlet": outletID, "url": address, "identity": text.Identity(address),
			"site": press.SiteOf(address), "now": db.Now(),
		})
	if err == nil && !isSet {
		return press.Conflictf("%s is already read, as a feed or for another outlet", address)
	}
	return err
}

// SetSitemapCompletes says whether an outlet's sitemap is read beside its feeds, and reports false if it has none.
func SetSitemapCompletes(ctx context.Context, db pg.Writer, outletID int64, completes bool) (bool, error) {
	return pg.One[bool](ctx, db, `
		WITH sitemap AS (UPDATE feeds SET completes = @completes WHERE outlet_id = @outlet AND kind = 'sitemap' RETURNING id),
		woken AS (UPDATE tasks SET due_at = least(due_at, @now) WHERE feed_id IN (TABLE sitemap) AND held_by = 'R7' AND @completes)
		SELECT EXISTS (TABLE sitemap)`,
		pg.Args{"outlet": outletID, "completes": completes, "now": db.Now()})
}

// SitemapCompletes reports whether an outlet has a sitemap that is read beside its feeds.
func SitemapCompletes(ctx context.Context, db pg.Reader, outletID int64) (bool, error) {
	return db.NewSelect().Model((*feedRow)(nil)).Where("outlet_id = ? AND completes", outletID).Exists(ctx)
}

// SitemapPoll returns where a sitemap's poll stands.
func SitemapPoll(ctx context.Context, db pg.Reader, feedID int64) (crawl.SitemapPoll, error) {
	row, err := pg.OrNone(pg.One[struct{ Progress crawl.SitemapPoll }](ctx, db,
		`SELECT coalesce(walk, '{}') AS progress FROM feeds WHERE id = @feed`, pg.Args{"feed": feedID}))
	return row.Progress, err
}

func saveSitemapProgress(ctx context.Context, db pg.Writer, task crawl.Task, progress crawl.SitemapPoll) error {
	return pg.Exec(ctx, db, `UPDATE feeds SET walk = @progress::jsonb WHERE id = @feed AND url = @url`,
		pg.Args{"progress": progress, "feed": task.Feed.ID, "url": task.Feed.URL})
}

// SaveSitemapStep stores one document's articles with the poll's progress. While documents are queued
// the task stays due; after the last, the poll is recorded with result. It returns the poll's new articles so far.
func SaveSitemapStep(
	ctx context.Context, db pg.Writer, task crawl.Task, before crawl.SitemapPoll, items []crawl.Item, result crawl.Result,
) (int, error) {
	var progress crawl.SitemapPoll
	err := db.InTx(ctx, func(tx *pg.Tx) error {
		progress = before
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
		progress.Added += stored.added
		progress.Overlap = progress.Overlap || stored.overlap
		if stored.newest.After(progress.NewestItemAt) {
			progress.NewestItemAt = stored.newest
		}
		if len(progress.Queue) == 0 {
			return endSitemapPoll(ctx, tx, task, progress, result)
		}
		if err := saveSitemapProgress(ctx, tx, task, progress); err != nil {
			return err
		}
		return ParkTask(ctx, tx, task, crawl.Trail{}, 0)
	})
	if err != nil {
		return 0, fmt.Errorf("save the poll of %s: %w", task.URL, err)
	}
	return progress.Added, nil
}

func endSitemapPoll(ctx context.Context, tx *pg.Tx, task crawl.Task, progress crawl.SitemapPoll, result crawl.Result) error {
	if err := saveSitemapProgress(ctx, tx, task, crawl.SitemapPoll{Known: progress.Read}); err != nil {
		return err
	}
	poll := crawl.Poll{Feed: task.Feed, NotModified: !progress.Changed, Warnings: progress.Warnings, NewestItemAt: progress.NewestItemAt}
	return finishPoll(ctx, tx, task, poll, storedItems{added: progress.Added, overlap: progress.Overlap}, result)
}

// SaveSitemapTrouble ends a poll that could not go on. The next starts again from the first document.
func SaveSitemapTrouble(
	ctx context.Context, db pg.Writer, task crawl.Task, progress crawl.SitemapPoll, state press.FeedState, result crawl.Result,
) error {
	return db.InTx(ctx, func(tx *pg.Tx) error {
		if err := saveSitemapProgress(ctx, tx, task, crawl.SitemapPoll{Known: progress.Known}); err != nil {
			return err
		}
		return SaveFeedTrouble(ctx, tx, task, state, result)
	})
}
