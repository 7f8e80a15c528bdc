package store

import (
	"context"
	"fmt"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/crawl/dedupe"
	"github.com/kiosque/kiosque/internal/crawl/overflow"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// hasOverflowed reports whether a page of a feed fails to reach back to the feed's last reading.
func hasOverflowed(ctx context.Context, db pg.Reader, task crawl.Task, verdicts []dedupe.Verdict) (bool, error) {
	now := db.Now()
	var items []overflow.Item
	var skipped []crawl.ItemKeys
	for _, verdict := range verdicts {
		switch verdict.Outcome {
		case dedupe.New:
			items = append(items, overflow.Item{Date: dateOf(verdict, now), FirstSeen: now})
		case dedupe.Stored:
			items = append(items, overflow.Item{Date: dateOf(verdict, now), FirstSeen: verdict.Article.FirstSeenAt})
		case dedupe.Deleted:
			items = append(items, overflow.Item{Date: dateOf(verdict, now)})
		case dedupe.Skipped:
			skipped = append(skipped, verdict.Keys)
		case dedupe.Repeated:
		}
	}
	if !overflow.IsMost(len(items), len(items)+len(skipped)) {
		return false, nil // an ordinary poll, which is spared the look-up
	}
	unchanged, err := datesByKeys(ctx, db, task.Outlet.ID, skipped)
	if err != nil {
		return false, fmt.Errorf("look up the dates of unchanged items: %w", err)
	}
	return overflow.Since(overflow.Reading{At: task.Feed.LastFullAt, Newest: task.Feed.NewestItemAt}, append(items, unchanged...)), nil
}

// datesByKeys returns the dates of the latest article with each pair of keys, which are zero if it was deleted.
func datesByKeys(ctx context.Context, db pg.Reader, outletID int64, keys []crawl.ItemKeys) ([]overflow.Item, error) {
	if len(keys) == 0 {
		return nil, nil
	}
	return pg.All[overflow.Item](ctx, db, `
		SELECT listed_at AS date, first_seen_at AS first_seen
		FROM unnest(@guid_keys::bigint[], @link_keys::bigint[]) AS k (guid, link) LEFT JOIN LATERAL (
			SELECT listed_at, first_seen_at FROM articles WHERE outlet_id = @outlet AND guid_key = k.guid
			UNION ALL
			SELECT listed_at, first_seen_at FROM articles WHERE outlet_id = @outlet AND link_key = k.link AND k.guid = 0
			ORDER BY first_seen_at DESC LIMIT 1
		) AS a ON true`,
		pg.Args{
			"outlet":    outletID,
			"guid_keys": pg.Column(keys, func(k crawl.ItemKeys) int64 { return k.GUID }),
			"link_keys": pg.Column(keys, func(k crawl.ItemKeys) int64 { return k.Link }),
		})
}

// DismissGaps marks the last gap of some feeds as seen, and returns the outlet and the address of
// those that had one to mark. Comparisons of coverage still allow for the gap.
func DismissGaps(ctx context.Context, db pg.Writer, feeds []int64) ([]press.OutletFeed, error) {
	return pg.All[press.OutletFeed](ctx, db, `
		UPDATE feeds f SET dismissed_gap_at = gap_at FROM outlets o
		WHERE f.id = ANY(@feeds) AND o.id = outlet_id AND gap_at IS DISTINCT FROM dismissed_gap_at
		RETURNING slug AS media, url`, pg.Args{"feeds": feeds})
}
