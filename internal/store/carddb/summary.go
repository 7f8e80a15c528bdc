package carddb

import (
	"context"
	"fmt"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// OutletSummaries returns every outlet with its status and the health of its feeds, by slug.
func OutletSummaries(ctx context.Context, db pg.Reader) ([]press.OutletSummary, error) {
	type row struct {
		press.OutletSummary
		Standing press.StatusInputs
	}
	rows, err := pg.All[row](ctx, db, `
		SELECT slug, name, host, to_json(aliases) AS aliases, created_at, `+cardFeeds+` AS feeds, `+cardStanding+` AS standing
		FROM outlets o ORDER BY slug`, db.Now())
	if err != nil {
		return nil, fmt.Errorf("read the roster: %w", err)
	}
	roster := make([]press.OutletSummary, len(rows))
	for i, row := range rows {
		roster[i] = row.OutletSummary
		roster[i].Status, roster[i].StatusDetail = row.Standing.Status(row.Feeds)
	}
	return roster, nil
}
