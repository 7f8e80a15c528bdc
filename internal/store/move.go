package store

import (
	"context"
	"fmt"
	"time"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
	"github.com/kiosque/kiosque/internal/text"
)

// FeedAddress returns the address of one of an outlet's feeds.
func FeedAddress(ctx context.Context, db pg.Reader, outlet press.Outlet, feedID int64) (string, error) {
	feed := feedRow{ID: feedID}
	err := db.NewSelect().Model(&feed).WherePK().Where("outlet_id = ?", outlet.ID).Scan(ctx)
	return feed.URL, pg.NotFoundf(err, "%s has no feed with the id %d", outlet.Slug, feedID)
}

// PauseFeed stops or resumes a feed.
func PauseFeed(ctx context.Context, db pg.Writer, feedID int64, paused bool) error {
	_, err := db.NewUpdate().Model(&feedRow{ID: feedID, Paused: paused}).Column("paused").WherePK().Exec(ctx)
	return err
}

// RetitleFeed sets a feed's title.
func RetitleFeed(ctx context.Context, db pg.Writer, feedID int64, title string) error {
	_, err := db.NewUpdate().Model(&feedRow{ID: feedID, Title: title}).Column("title").WherePK().Exec(ctx)
	return err
}

// ReaddressFeed gives a feed a new address, to be read at once and from scratch.
func ReaddressFeed(ctx context.Context, db pg.Writer, feedID int64, address string) error {
	return db.InTx(ctx, func(tx *pg.Tx) error {
		if err := keepCovered(ctx, tx, 0, feedID); err != nil {
			return err
		}
		n, err := pg.Count(ctx, tx, `
			WITH `+carryFormerHomes+`, changed AS (
				UPDATE feeds SET (url, identity, site, state, rule, detail, etag, last_modified, walk, catch_up, vouched_host,
					settled, newest_item_at) =
					(@url, @identity, @site, 'pending', '', '', '', '', NULL, NULL, '', NULL, NULL)
				WHERE id = @feed AND NOT EXISTS (SELECT FROM feeds WHERE id <> @feed AND @identity IN (identity, first_identity))
				RETURNING id
			)
			UPDATE tasks SET (site, due_at, done_at, period_ns, attempts, held_by, trail) = (@site, @now, NULL, 0, 0, '', NULL)
			WHERE feed_id IN (TABLE changed)`,
			pg.Args{
				"feed": feedID, "url": address, "identity": text.Identity(address),
				"site": press.SiteOf(address), "now": tx.Now(),
			})
		if err == nil && n == 0 {
			return press.Conflictf("another feed has the address %s", address)
		}
		return err
	})
}

// SetFeedInterval gives a feed the interval that its publisher agreed to or, with 0, the usual one.
// A shorter one brings the next poll forward.
func SetFeedInterval(ctx context.Context, db pg.Writer, feedID int64, interval time.Duration, agreement string) error {
	return pg.Exec(ctx, db, `
		WITH agreed AS (UPDATE feeds SET interval_ns = @interval_ns, agreement = @agreement WHERE id = @feed RETURNING id)
		UPDATE tasks SET due_at = least(due_at, done_at + @interval::interval), period_ns = @interval_ns
		WHERE feed_id IN (TABLE agreed) AND @interval_ns > 0 AND period_ns > @interval_ns`,
		pg.Args{"feed": feedID, "interval_ns": int64(interval), "agreement": agreement, "interval": interval})
}

// DeleteFeed removes a feed. The articles that it brought stay with the outlet.
func DeleteFeed(ctx context.Context, db pg.Writer, feedID int64) error {
	return db.InTx(ctx, func(tx *pg.Tx) error {
		if err := keepCovered(ctx, tx, 0, feedID); err != nil {
			return err
		}
		_, err := tx.NewDelete().Model(&feedRow{ID: feedID}).WherePK().Exec(ctx)
		return err
	})
}

// TransferFeeds moves one feed with its articles to another outlet or, if feedID is 0, all feeds
// and articles. Articles that the other has already are dropped. Both outlets must be locked.
func TransferFeeds(ctx context.Context, tx *pg.Tx, from, to press.Outlet, feedID int64) error {
	if err := dropArticlesHeldBy(ctx, tx, to, from, feedID); err != nil {
		return fmt.Errorf("compare the articles of %s and %s: %w", from.Slug, to.Slug, err)
	}
	for _, statement := range []string{
		`WITH moved AS (
			UPDATE articles SET outlet_id = @to WHERE outlet_id = @from AND @feed IN (0::bigint, feed_id) RETURNING id
		)
		UPDATE tasks SET outlet_id = @to WHERE article_id IN (TABLE moved)`,
		`WITH moved AS (
			UPDATE feeds SET outlet_id = @to, settled = NULL WHERE outlet_id = @from AND @feed IN (0::bigint, id) RETURNING id, identity
		), copied_tombstones AS (
			INSERT INTO tombstones SELECT key, @to, buried_at FROM tombstones WHERE outlet_id = @from ON CONFLICT DO NOTHING
		), copied_generic_values AS (
			INSERT INTO generic_values SELECT @to, digest FROM generic_values WHERE outlet_id = @from ON CONFLICT DO NOTHING
		), former AS (
			-- After a merger, the former outlet's exclusion must still cover its feeds (X2).
			-- A feed that is moved alone was merely under the wrong outlet.
			INSERT INTO former_feeds SELECT identity, place, site_url FROM moved, outlets o
			WHERE o.id = @from AND @feed = 0 AND place <> '' ON CONFLICT DO NOTHING
		)
		UPDATE tasks SET outlet_id = @to WHERE feed_id IN (SELECT id FROM moved)`,
	} {
		if err := pg.Exec(ctx, tx, statement, pg.Args{"from": from.ID, "to": to.ID, "feed": feedID}); err != nil {
			return fmt.Errorf("move feeds from %s to %s: %w", from.Slug, to.Slug, err)
		}
	}
	return eraseReserved(ctx, tx, press.SiteOf(to.SiteURL))
}

// Barred reports whether an outlet's site is excluded or suspended.
func Barred(ctx context.Context, db pg.Reader, outlet press.Outlet) (bool, error) {
	return pg.One[bool](ctx, db, `SELECT NOT `+NotBarred("@places"), pg.Args{"places": PlacesOf(outlet.SiteURL)})
}
