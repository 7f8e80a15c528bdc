package store

import (
	"context"
	"fmt"

	"github.com/kiosque/kiosque/internal/press"
)

// Roster returns every outlet with its status and the health of its feeds, by slug.
func (s *Store) Roster(ctx context.Context) ([]press.RosterEntry, error) {
	type row struct {
		press.RosterEntry
		Standing press.OutletStanding
	}
	rows, err := all[row](ctx, s, `
		SELECT slug, name, host, to_json(aliases) AS aliases, created_at, `+cardFeeds+` AS feeds, `+cardStanding+` AS standing
		FROM outlets o ORDER BY slug`, s.now())
	if err != nil {
		return nil, fmt.Errorf("read the roster: %w", err)
	}
	roster := make([]press.RosterEntry, len(rows))
	for i, row := range rows {
		roster[i] = row.RosterEntry
		roster[i].Status, roster[i].StatusDetail = row.Standing.Status(row.Feeds)
	}
	return roster, nil
}
