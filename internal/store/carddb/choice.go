package carddb

import (
	"context"
	"encoding/json"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// OpenFeedChoice keeps the feeds that an outlet's home page advertises for an editor to choose from.
func OpenFeedChoice(ctx context.Context, db pg.Writer, outletID int64) error {
	return pg.Exec(ctx, db, `INSERT INTO feed_choices VALUES ($1) ON CONFLICT DO NOTHING`, outletID)
}

// offerFeeds stores the feeds found, and reports whether an editor is to choose among them.
func offerFeeds(ctx context.Context, db pg.Writer, outletID int64, feeds []press.FeedDraft) (bool, error) {
	found, err := json.Marshal(pg.NotNull(feeds))
	if err != nil {
		return false, err
	}
	n, err := pg.Count(ctx, db, `UPDATE feed_choices SET found = $2 WHERE outlet_id = $1`, outletID, found)
	return n > 0, err
}

// OfferedFeeds returns the feeds that wait for an editor's choice.
func OfferedFeeds(ctx context.Context, db pg.Reader, outletID int64) ([]press.FeedDraft, error) {
	return pg.All[press.FeedDraft](ctx, db, `
		SELECT feed->>'URL' AS url, feed->>'Title' AS title FROM feed_choices, jsonb_array_elements(found) AS feed
		WHERE outlet_id = $1`, outletID)
}

// CloseFeedChoice drops the feeds that were offered.
func CloseFeedChoice(ctx context.Context, db pg.Writer, outletID int64) error {
	return pg.Exec(ctx, db, `DELETE FROM feed_choices WHERE outlet_id = $1`, outletID)
}
