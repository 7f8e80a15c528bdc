package registerdb

import (
	"context"

	"github.com/kiosque/kiosque/internal/store/pg"
)

// NoteSharedNames remembers, for good, the keys of some names that an outlet shares with another.
func NoteSharedNames(ctx context.Context, db pg.Writer, outletID int64, keys []string) error {
	return pg.Exec(ctx, db, `
		INSERT INTO shared_names SELECT id, unnest(@keys::text[]) FROM (SELECT id FROM outlets WHERE id = @outlet FOR KEY SHARE) AS o
		ON CONFLICT DO NOTHING`, pg.Args{"outlet": outletID, "keys": keys})
}
