package store

import (
	"context"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// DismissGaps marks the last gap of some feeds as seen, and returns the outlet and the address of
// those that had one to mark. Comparisons of coverage still allow for the gap.
func DismissGaps(ctx context.Context, db pg.Writer, feeds []int64) ([]press.OutletFeed, error) {
	return pg.All[press.OutletFeed](ctx, db, `
		UPDATE feeds f SET dismissed_gap_at = gap_at FROM outlets o
		WHERE f.id = ANY(@feeds) AND o.id = outlet_id AND gap_at IS DISTINCT FROM dismissed_gap_at
		RETURNING slug AS media, url`, pg.Args{"feeds": feeds})
}
