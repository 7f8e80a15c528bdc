package store

import (
	"context"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// PresentOutlet returns the outlet that a slug leads to. For the slug of a merged outlet, that is
// the one that took it in, whose Slug therefore differs.
func PresentOutlet(ctx context.Context, db pg.Reader, slug string) (press.Outlet, error) {
	outlet, err := pg.One[press.Outlet](ctx, db, selectOutlets+`WHERE id = coalesce(
		(SELECT id FROM outlets WHERE slug = @slug), (SELECT outlet_id FROM former_slugs WHERE slug = @slug))`,
		pg.Args{"slug": slug})
	return outlet, pg.NotFoundf(err, "no outlet has the slug %q", slug)
}

// Redirect makes an outlet's slugs and homes, present and former, lead to the one that takes it in.
func Redirect(ctx context.Context, tx *pg.Tx, from, into press.Outlet) error {
	return pg.Exec(ctx, tx, `
		WITH slugs AS (
			INSERT INTO former_slugs (slug, outlet_id)
			SELECT slug, @into::bigint FROM former_slugs WHERE outlet_id = @from UNION SELECT slug, @into FROM outlets WHERE id = @from
			ON CONFLICT (slug) DO UPDATE SET outlet_id = excluded.outlet_id
		), homes AS (
			SELECT site_url FROM former_homes WHERE outlet_id = @from
			UNION SELECT site_url FROM outlets WHERE id = @from AND site_url <> ''
		)
		INSERT INTO former_homes (outlet_id, site_url, merged) SELECT @into, site_url, true FROM homes ON CONFLICT DO NOTHING`,
		pg.Args{"from": from.ID, "into": into.ID})
}
