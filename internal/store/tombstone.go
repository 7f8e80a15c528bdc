package store

import (
	"context"
	"strconv"

	"github.com/kiosque/kiosque/internal/store/pg"
)

// deleteWithTombstones deletes the articles that meet a condition, and leaves their tombstones.
func deleteWithTombstones(ctx context.Context, db pg.Writer, condition string, args ...any) (int, error) {
	return pg.One[int](ctx, db, `
		WITH deleted AS (
			DELETE FROM articles WHERE `+condition+` RETURNING outlet_id, guid_key, link_key
		), buried AS (
			INSERT INTO tombstones
			SELECT DISTINCT key, outlet_id, $`+strconv.Itoa(len(args)+1)+`::timestamptz
			FROM deleted, unnest(ARRAY[guid_key, link_key]) AS key WHERE key IS NOT NULL
			ON CONFLICT (key, outlet_id) DO UPDATE SET buried_at = excluded.buried_at
		)
		SELECT count(*) FROM deleted`, append(args, db.Now())...)
}

// keepTombstones comes before an outlet is deleted. It notes the addresses by which triggers will
// know the outlet if it is added again, and hand its tombstones on.
func keepTombstones(ctx context.Context, db pg.Writer, outletID int64) error {
	return pg.Exec(ctx, db, `
		INSERT INTO removed_outlets SELECT bare(place), $1 FROM (
			SELECT place FROM outlets WHERE id = $1
			UNION SELECT place_of('://' || unnest(ARRAY[identity, first_identity])) FROM feeds WHERE outlet_id = $1
		) AS known
		WHERE place <> '' AND EXISTS (SELECT FROM tombstones WHERE outlet_id = $1)
		ON CONFLICT DO NOTHING`, outletID)
}
