package store

import (
	"context"
	"maps"

	"github.com/kiosque/kiosque/internal/store/pg"
)

// deleteWithTombstones deletes the articles that meet a condition, and returns how many they were.
// It leaves their tombstones, which keep a feed from bringing them back.
func deleteWithTombstones(ctx context.Context, db pg.Writer, condition string, conditionArgs pg.Args) (int, error) {
	args := pg.Args{"now": db.Now()}
	maps.Copy(args, conditionArgs)
	return pg.One[int](ctx, db, `
		WITH deleted AS (
			DELETE FROM articles WHERE `+condition+` RETURNING outlet_id, guid_key, link_key
		), recorded AS (
			INSERT INTO tombstones
			SELECT DISTINCT key, outlet_id, @now::timestamptz
			FROM deleted, unnest(ARRAY[guid_key, link_key]) AS key WHERE key IS NOT NULL
			ON CONFLICT (key, outlet_id) DO UPDATE SET buried_at = excluded.buried_at
		)
		SELECT count(*) FROM deleted`, args)
}

// keepTombstones notes the addresses of an outlet that is about to be deleted. If an outlet is
// later added with one of them, triggers give it the tombstones of this one. The catalogue leaves
// those addresses out.
func keepTombstones(ctx context.Context, tx *pg.Tx, outletID int64) error {
	return pg.Exec(ctx, tx, `
		INSERT INTO removed_outlets SELECT bare(place), @outlet FROM (
			SELECT place FROM outlets WHERE id = @outlet
			UNION SELECT place_of('://' || unnest(ARRAY[identity, first_identity])) FROM feeds WHERE outlet_id = @outlet
			UNION SELECT place_of(site_url) FROM former_homes WHERE outlet_id = @outlet
			UNION SELECT alias FROM outlets, unnest(aliases) AS alias WHERE id = @outlet AND alias ~ '^[^ ]+[.][^ ]+$'
			UNION SELECT registration ->> 'address' FROM profiles WHERE outlet_id = @outlet
		) AS known
		WHERE place <> ''
		ON CONFLICT DO NOTHING`, pg.Args{"outlet": outletID})
}
