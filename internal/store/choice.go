package store

import (
	"context"
	"encoding/json"

	"github.com/kiosque/kiosque/internal/press"
)

// OpenFeedChoice keeps the feeds that an outlet's home page advertises for an editor to choose from.
func (s *Store) OpenFeedChoice(ctx context.Context, outletID int64) error {
	return s.exec(ctx, `INSERT INTO feed_choices VALUES ($1) ON CONFLICT DO NOTHING`, outletID)
}

// offerFeeds stores the feeds found, and reports whether an editor is to choose among them.
func (s *Store) offerFeeds(ctx context.Context, outletID int64, feeds []press.FeedDraft) (bool, error) {
	found, err := json.Marshal(list(feeds))
	if err != nil {
		return false, err
	}
	n, err := s.count(ctx, `UPDATE feed_choices SET found = $2 WHERE outlet_id = $1`, outletID, found)
	return n > 0, err
}

// OfferedFeeds returns the feeds that wait for an editor's choice.
func (s *Store) OfferedFeeds(ctx context.Context, outletID int64) ([]press.FeedDraft, error) {
	return all[press.FeedDraft](ctx, s, `
		SELECT feed->>'URL' AS url, feed->>'Title' AS title FROM feed_choices, jsonb_array_elements(found) AS feed
		WHERE outlet_id = $1`, outletID)
}

// CloseFeedChoice drops the feeds that were offered.
func (s *Store) CloseFeedChoice(ctx context.Context, outletID int64) error {
	return s.exec(ctx, `DELETE FROM feed_choices WHERE outlet_id = $1`, outletID)
}
