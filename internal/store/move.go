package store

import (
	"context"
	"fmt"
	"time"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/text"
)

// FeedAddress returns the address of one of an outlet's feeds.
func (s *Store) FeedAddress(ctx context.Context, outlet press.Outlet, feedID int64) (string, error) {
	address, err := one[string](ctx, s, `SELECT url FROM feeds WHERE id = $1 AND outlet_id = $2`, feedID, outlet.ID)
	return address, named(err, "%s has no feed with the id %d", outlet.Slug, feedID)
}

// PauseFeed stops or resumes a feed.
func (s *Store) PauseFeed(ctx context.Context, feedID int64, paused bool) error {
	return s.exec(ctx, `UPDATE feeds SET paused = $2 WHERE id = $1`, feedID, paused)
}

// RetitleFeed sets a feed's title.
func (s *Store) RetitleFeed(ctx context.Context, feedID int64, title string) error {
	return s.exec(ctx, `UPDATE feeds SET title = $2 WHERE id = $1`, feedID, title)
}

// ReaddressFeed gives a feed a new address, to be read at once and from scratch.
func (s *Store) ReaddressFeed(ctx context.Context, feedID int64, address string) error {
	if err := s.keepCovered(ctx, 0, feedID); err != nil {
		return err
	}
	n, err := s.count(ctx, `
		WITH `+carryFormerHomes+`, changed AS (
			UPDATE feeds SET (url, identity, site, state, rule, detail, etag, last_modified, walk, catch_up, vouched_host) =
				($2, $3, $4, 'pending', '', '', '', '', NULL, NULL, '')
			WHERE id = $1 AND NOT EXISTS (SELECT FROM feeds WHERE id <> $1 AND $3 IN (identity, first_identity))
			RETURNING id
		)
		UPDATE tasks SET (site, due_at, done_at, period_ns, attempts, held_by, trail) = ($4, $5, NULL, 0, 0, '', NULL)
		WHERE feed_id IN (TABLE changed)`, feedID, address, text.Identity(address), press.SiteOf(address), s.now())
	if err == nil && n == 0 {
		return press.Conflictf("another feed has the address %s", address)
	}
	return err
}

// SetFeedInterval gives a feed the interval that its publisher agreed to or, with 0, the usual one.
// A shorter one brings the next poll forward.
func (s *Store) SetFeedInterval(ctx context.Context, feedID int64, interval time.Duration, agreement string) error {
	return s.exec(ctx, `
		WITH agreed AS (UPDATE feeds SET interval_ns = $2, agreement = $3 WHERE id = $1 RETURNING id)
		UPDATE tasks SET due_at = least(due_at, done_at + $4::interval), period_ns = $2
		WHERE feed_id IN (TABLE agreed) AND $2 > 0 AND period_ns > $2`, feedID, int64(interval), agreement, interval)
}

// DeleteFeed removes a feed. The articles that it brought stay with the outlet.
func (s *Store) DeleteFeed(ctx context.Context, feedID int64) error {
	if err := s.keepCovered(ctx, 0, feedID); err != nil {
		return err
	}
	return s.exec(ctx, `DELETE FROM feeds WHERE id = $1`, feedID)
}

// TransferFeeds moves one feed with its articles to another outlet or, if feedID is 0, all feeds
// and articles. Articles that the other has already are dropped. Both outlets must be locked.
func (s *Store) TransferFeeds(ctx context.Context, from, to press.Outlet, feedID int64) error {
	if err := s.dropArticlesHeldBy(ctx, to, from, feedID); err != nil {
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
		if err := s.exec(ctx, statement, from.ID, to.ID, feedID); err != nil {
			return fmt.Errorf("move feeds from %s to %s: %w", from.Slug, to.Slug, err)
		}
	}
	return s.eraseReserved(ctx, press.SiteOf(to.SiteURL))
}

// TransferEntries gives an outlet another's editors' entries, for the keys on which it has none.
func (s *Store) TransferEntries(ctx context.Context, from, to press.Outlet) error {
	return s.exec(ctx, `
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
func (s *Store) Barred(ctx context.Context, outlet press.Outlet) (bool, error) {
	return one[bool](ctx, s, `SELECT NOT `+notBarred("$1"), placesOf(outlet.SiteURL))
}
