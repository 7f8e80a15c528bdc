package registerdb

import (
	"context"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// NoteSharedNames remembers, for good, the keys of some names that an outlet shares with another.
func NoteSharedNames(ctx context.Context, db pg.Writer, outletID int64, keys []string) error {
	return pg.Exec(ctx, db, `
		INSERT INTO shared_names SELECT id, unnest($2::text[]) FROM (SELECT id FROM outlets WHERE id = $1 FOR KEY SHARE) AS o
		ON CONFLICT DO NOTHING`, outletID, keys)
}

// TransferDoubts gives an outlet that takes another's names the reasons not to trust them.
func TransferDoubts(ctx context.Context, db pg.Writer, from, to press.Outlet) error {
	return pg.Exec(ctx, db, `
		WITH shared AS (INSERT INTO shared_names SELECT $2, key FROM shared_names WHERE outlet_id = $1 ON CONFLICT DO NOTHING)
		INSERT INTO title_matches SELECT $2, title, state FROM title_matches WHERE outlet_id = $1 AND state = 'rejected'
		ON CONFLICT DO NOTHING`, from.ID, to.ID)
}
