package store

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/text"
)

// HasFeed reports whether an outlet has a feed that is neither paused nor gone, and so no need of a sitemap (R7).
func (s *Store) HasFeed(ctx context.Context, outletID int64) (bool, error) {
	return one[bool](ctx, s, `SELECT EXISTS (SELECT FROM feeds WHERE outlet_id = $1 AND kind = 'feed' AND NOT paused AND state <> 'gone')`, outletID)
}

// SetSitemap gives an outlet a sitemap in place of any other, or with "" turns it off. Its articles stay.
func (s *Store) SetSitemap(ctx context.Context, outletID int64, address string) error {
	err := s.exec(ctx, `DELETE FROM feeds WHERE outlet_id = $1 AND kind = 'sitemap' AND url <> $2`, outletID, address)
	if err != nil || address == "" {
		return err
	}
	isSet, err := one[bool](ctx, s, `
		WITH added AS (
			INSERT INTO feeds (outlet_id, kind, url, identity, first_identity, site, title) VALUES ($1, 'sitemap', $2, $3, $3, $4, '')
			ON CONFLICT DO NOTHING RETURNING id
		), scheduled AS (
			INSERT INTO tasks (outlet_id, kind, feed_id, site, due_at) SELECT $1, 'sitemap', id, $4, $5 FROM added
		)
		SELECT EXISTS (TABLE added) OR EXISTS (SELECT FROM feeds WHERE outlet_id = $1 AND kind = 'sitemap')`,
		outletID, address, text.Identity(address), press.SiteOf(address), s.now())
	if err == nil && !isSet {
		return press.Conflictf("%s is already read, as a feed or for another outlet", address)
	}
	return err
}

// SetSitemapCompletes says whether an outlet's sitemap is read beside its feeds, and reports false if it has none.
func (s *Store) SetSitemapCompletes(ctx context.Context, outletID int64, completes bool) (bool, error) {
	return one[bool](ctx, s, `
		WITH sitemap AS (UPDATE feeds SET completes = $2 WHERE outlet_id = $1 AND kind = 'sitemap' RETURNING id),
		woken AS (UPDATE tasks SET due_at = least(due_at, $3) WHERE feed_id IN (TABLE sitemap) AND held_by = 'R7' AND $2)
		SELECT EXISTS (TABLE sitemap)`, outletID, completes, s.now())
}

// SitemapCompletes reports whether an outlet has a sitemap that is read beside its feeds.
func (s *Store) SitemapCompletes(ctx context.Context, outletID int64) (bool, error) {
	return one[bool](ctx, s, `SELECT EXISTS (SELECT FROM feeds WHERE outlet_id = $1 AND completes)`, outletID)
}

// Walk returns where a sitemap's poll stands.
func (s *Store) Walk(ctx context.Context, feedID int64) (press.Walk, error) {
	row, err := orNone(one[struct{ Walk press.Walk }](ctx, s, `SELECT coalesce(walk, '{}') AS walk FROM feeds WHERE id = $1`, feedID))
	return row.Walk, err
}

func (s *Store) saveWalk(ctx context.Context, task press.Task, walk press.Walk) error {
	encoded, err := json.Marshal(walk)
	if err != nil {
		return err
	}
	return s.exec(ctx, `UPDATE feeds SET walk = $3 WHERE id = $1 AND url = $2`, task.Feed.ID, task.Feed.URL, encoded)
}

// SaveSitemapStep stores one document's articles with the walk's progress. While the walk has a queue
// its task stays due; at its end the poll is recorded with result. It returns the poll's new articles so far.
func (s *Store) SaveSitemapStep(ctx context.Context, task press.Task, walk press.Walk, items []press.Item, result press.Result) (int, error) {
	err := s.InTx(ctx, func(tx *Store) error {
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
		walk.Added, walk.Overlap = walk.Added+stored.added, walk.Overlap || stored.overlap
		if len(walk.Queue) == 0 {
			return tx.endWalk(ctx, task, walk, result)
		}
		if err := tx.saveWalk(ctx, task, walk); err != nil {
			return err
		}
		return tx.ParkTask(ctx, task, press.Trail{}, 0)
	})
	if err != nil {
		return 0, fmt.Errorf("save the poll of %s: %w", task.URL, err)
	}
	return walk.Added, nil
}

func (s *Store) endWalk(ctx context.Context, task press.Task, walk press.Walk, result press.Result) error {
	if err := s.saveWalk(ctx, task, press.Walk{Known: walk.Read}); err != nil {
		return err
	}
	poll := press.Poll{Feed: task.Feed, NotModified: !walk.Changed, Warnings: walk.Warnings}
	return s.finishPoll(ctx, task, poll, storedItems{added: walk.Added, overlap: walk.Overlap}, result)
}

// SaveSitemapTrouble ends a poll that could not go on. The next starts again from the top.
func (s *Store) SaveSitemapTrouble(ctx context.Context, task press.Task, walk press.Walk, state press.FeedState, result press.Result) error {
	return s.InTx(ctx, func(tx *Store) error {
		if err := tx.saveWalk(ctx, task, press.Walk{Known: walk.Known}); err != nil {
			return err
		}
		return tx.SaveFeedTrouble(ctx, task, state, result)
	})
}
