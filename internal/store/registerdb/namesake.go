package registerdb

import (
	"context"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// NoteSharedNames remembers, for good, the keys of some names that an outlet shares with another.
func NoteSharedNames(ctx context.Context, db pg.Writer, outletID int64, keys []string) error {
	return pg.Exec(ctx, db, `
		INSERT INTO shared_names SELECT id, unnest(@keys::text[]) FROM (SELECT id FROM outlets WHERE id = @outlet FOR KEY SHARE) AS o
		ON CONFLICT DO NOTHING`, pg.Args{"outlet": outletID, "keys": keys})
}

// TransferDoubts copies an outlet's shared names and rejected titles to the outlet that it is merged
// into, so that a match which needed an editor before the merge still needs one.
func TransferDoubts(ctx context.Context, db pg.Writer, from, to press.Outlet) error {
	return pg.Exec(ctx, db, `
		WITH shared AS (INSERT INTO shared_names SELECT @to, key FROM shared_names WHERE outlet_id = @from ON CONFLICT DO NOTHING)
		INSERT INTO title_matches SELECT @to, title, state, source FROM title_matches WHERE outlet_id = @from AND state = 'rejected'
		ON CONFLICT DO NOTHING`, pg.Args{"from": from.ID, "to": to.ID})
}
