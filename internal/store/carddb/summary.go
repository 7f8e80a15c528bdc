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
		StatusInputs press.StatusInputs `bun:"embed:status_"`
	}
	rows, err := pg.All[row](ctx, db, `
		SELECT slug, name, host, to_json(aliases) AS aliases, created_at, `+cardFeeds+` AS feeds, `+statusColumns+`
		FROM outlets o ORDER BY slug`, pg.Args{"now": db.Now()})
	if err != nil {
		return nil, fmt.Errorf("read the outlets' summaries: %w", err)
	}
	summaries := make([]press.OutletSummary, len(rows))
	for i, row := range rows {
		summaries[i] = row.OutletSummary
		summaries[i].Status, summaries[i].StatusDetail = row.StatusInputs.Status(row.Feeds)
	}
	return summaries, nil
}
