package carddb

import (
	"context"
	"fmt"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// CardSummaries returns the summaries of the cards that a query selects.
func CardSummaries(ctx context.Context, db pg.Reader, query CardQuery) ([]press.CardSummary, error) {
	type row struct {
		press.CardSummary
		Feeds        []press.FeedHealth
		StatusInputs press.StatusInputs `bun:"embed:status_"`
	}
	selection, args, err := query.selection(ctx, db)
	if err != nil {
		return nil, err
	}
	args["now"] = db.Now()
	rows, err := pg.All[row](ctx, db, `
		SELECT `+summaryColumns+`, coalesce(p.final_owners, '[]') AS final_owners, p.main_owner `+selection, args)
	if err != nil {
		return nil, fmt.Errorf("read the summaries of cards: %w", err)
	}
	summaries := make([]press.CardSummary, len(rows))
	for i, row := range rows {
		summaries[i] = row.CardSummary
		summaries[i].Status, _ = row.StatusInputs.Status(row.Feeds)
	}
	return summaries, nil
}
