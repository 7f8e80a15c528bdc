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
	address, err := pg.One[string](ctx, db, `SELECT url FROM feeds WHERE id = $1 AND outlet_id = $2`, feedID, outlet.ID)
	return address, pg.NotFoundf(err, "%s has no feed with the id %d", outlet.Slug, feedID)
}

// PauseFeed stops or resumes a feed.
func PauseFeed(ctx context.Context, db pg.Writer, feedID int64, paused bool) error {
	return pg.Exec(ctx, db, `UPDATE feeds SET paused = $2 WHERE id = $1`, feedID, paused)
}

// RetitleFeed sets a feed's title.
func RetitleFeed(ctx context.Context, db pg.Writer, feedID int64, title string) error {
	return pg.Exec(ctx, db, `UPDATE feeds SET title = $2 WHERE id = $1`, feedID, title)
}

// ReaddressFeed gives a feed a new address, to be read at once and from scratch.
func ReaddressFeed(ctx context.Context, db pg.Writer, feedID int64, address string) error {
	if err := keepCovered(ctx, db, 0, feedID); err != nil {
		return err
	}
	n, err := pg.Count(ctx, db, `
		WITH `+carryFormerHomes+`, changed AS (
			UPDATE feeds SET (url, identity, site, state, rule, detail, etag, last_modified, walk, catch_up, vouched_host) =
				($2, $3, $4, 'pending', '', '', '', '', NULL, NULL, '')
			WHERE id = $1 AND NOT EXISTS (SELECT FROM feeds WHERE id <> $1 AND $3 IN (identity, first_identity))
			RETURNING id
		)
		UPDATE tasks SET (site, due_at, done_at, period_ns, attempts, held_by, trail) = ($4, $5, NULL, 0, 0, '', NULL)
		WHERE feed_id IN (TABLE changed)`, feedID, address, text.Identity(address), press.SiteOf(address), db.Now())
	if err == nil && n == 0 {
		return press.Conflictf("another feed has the address %s", address)
	}
	return err
}

// SetFeedInterval gives a feed the interval that its publisher agreed to or, with 0, the usual one.
// A shorter one brings the next poll forward.
func SetFeedInterval(ctx context.Context, db pg.Writer, feedID int64, interval time.Duration, agreement string) error {
	return pg.Exec(ctx, db, `
		WITH agreed AS (UPDATE feeds SET interval_ns = $2, agreement = $3 WHERE id = $1 RETURNING id)
		UPDATE tasks SET due_at = least(due_at, done_at + $4::interval), period_ns = $2
		WHERE feed_id IN (TABLE agreed) AND $2 > 0 AND period_ns > $2`, feedID, int64(interval), agreement, interval)
}

// DeleteFeed removes a feed. The articles that it brought stay with the outlet.
func DeleteFeed(ctx context.Context, db pg.Writer, feedID int64) error {
	if err := keepCovered(ctx, db, 0, feedID); err != nil {
		return err
	}
	return pg.Exec(ctx, db, `DELETE FROM feeds WHERE id = $1`, feedID)
}

// TransferFeeds moves one feed with its articles to another outlet or, if feedID is 0, all feeds
// and articles. Articles that the other has already are dropped. Both outlets must be locked.
func TransferFeeds(ctx context.Context, tx *pg.Tx, from, to press.Outlet, feedID int64) error {
	if err := dropArticlesHeldBy(ctx, tx, to, from, feedID); err != nil {
		return fmt.Errorf("compare the articles of %s and %s: %w", from.Slug, to.Slug, err)
	}
	for _, statement := range []string{
		`WITH moved AS (
			UPDATE articles SET outlet_id = $2 WHERE outlet_id = $1 AND $3 IN (0::bigint, feed_id) RETURNING id
		)
		UPDATE tasks SET outlet_id = $2 WHERE article_id IN (TABLE moved)`,
		`WITH moved AS (
			UPDATE feeds SET outlet_id = $2, settled = NULL WHERE outlet_id = $1 AND $3 IN (0::bigint, id) RETURNING id, identity
		), buried AS (
			INSERT INTO tombstones SELECT key, $2, buried_at FROM tombstones WHERE outlet_id = $1 ON CONFLICT DO NOTHING
		), remembered AS (
			-- A feed moved alone was under the wrong outlet. Those of a merged one are still its publisher's.
			INSERT INTO former_feeds SELECT identity, place, site_url FROM moved, outlets o
			WHERE o.id = $1 AND $3 = 0 AND place <> '' ON CONFLICT DO NOTHING
		)
		UPDATE tasks SET outlet_id = $2 WHERE feed_id IN (SELECT id FROM moved)`,
	} {
		if err := pg.Exec(ctx, tx, statement, from.ID, to.ID, feedID); err != nil {
			return fmt.Errorf("move feeds from %s to %s: %w", from.Slug, to.Slug, err)
		}
	}
	return eraseReserved(ctx, tx, press.SiteOf(to.SiteURL))
}

// TransferEntries gives an outlet another's editors' entries, for the keys on which it has none.
func TransferEntries(ctx context.Context, db pg.Writer, from, to press.Outlet) error {
	return pg.Exec(ctx, db, `
		WITH judged AS (
			INSERT INTO attributions SELECT $2, decision_id, state, matched, outcome FROM attributions
			WHERE outlet_id = $1 AND state IN ('confirmed', 'rejected')
			ON CONFLICT (outlet_id, decision_id) DO UPDATE SET state = excluded.state WHERE attributions.state = 'candidate'
		), staked AS (
			INSERT INTO entered_stakes SELECT $2, owner, owned, stake FROM entered_stakes WHERE outlet_id = $1 ON CONFLICT DO NOTHING
		)
		UPDATE facts f SET outlet_id = $2 WHERE outlet_id = $1 AND source = 'editor'
			AND NOT EXISTS (SELECT FROM facts WHERE outlet_id = $2 AND key = f.key AND source = 'editor' AND ended_at IS NULL)`,
		from.ID, to.ID)
}

// Barred reports whether an outlet's site is excluded or suspended.
func Barred(ctx context.Context, db pg.Reader, outlet press.Outlet) (bool, error) {
	return pg.One[bool](ctx, db, `SELECT NOT `+NotBarred("$1"), PlacesOf(outlet.SiteURL))
}
