package store

import (
	"context"
	"fmt"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

const (
	givenSIREN = `(SELECT value #>> '{}' FROM facts WHERE outlet_id = o.id AND key = 'siren' AND source = 'editor' AND ended_at IS NULL) AS siren`

	selectOutlets = `SELECT id, slug, name, named, site_url, site_known, ` + givenSIREN + `, to_jsonb(aliases) AS aliases, paused FROM outlets o `
)

// Outlet returns the outlet with a slug.
func Outlet(ctx context.Context, db pg.Reader, slug string) (press.Outlet, error) {
	outlet, err := pg.One[press.Outlet](ctx, db, selectOutlets+`WHERE slug = $1`, slug)
	return outlet, pg.NotFoundf(err, "no outlet has the slug %q", slug)
}

// Outlets returns every outlet, by slug.
func Outlets(ctx context.Context, db pg.Reader) ([]press.Outlet, error) {
	return pg.All[press.Outlet](ctx, db, selectOutlets+`ORDER BY slug`)
}

// OutletsOnSite returns the outlets whose home is on a site, oldest first.
func OutletsOnSite(ctx context.Context, db pg.Reader, site string) ([]press.Outlet, error) {
	return pg.All[press.Outlet](ctx, db, selectOutlets+`WHERE site = $1 ORDER BY id`, site)
}

// OutletNamed returns the oldest outlet with a name, in any letter case.
func OutletNamed(ctx context.Context, db pg.Reader, name string) (press.Outlet, error) {
	return pg.One[press.Outlet](ctx, db, selectOutlets+`WHERE lower(name) = lower($1) ORDER BY id LIMIT 1`, name)
}

// LockCatalogue makes additions take turns until the transaction ends, so that two of them
// cannot both find an outlet missing.
func LockCatalogue(ctx context.Context, tx *pg.Tx) error {
	return tx.Lock(ctx, pg.LockCatalogue)
}

// LockOutlet is taken by whoever writes an outlet's articles. It reports false if the outlet is gone.
func LockOutlet(ctx context.Context, tx *pg.Tx, id int64) (bool, error) {
	n, err := pg.Count(ctx, tx, `SELECT FROM outlets WHERE id = $1 FOR NO KEY UPDATE`, id)
	return n == 1, err
}

// CreateOutlet stores a new outlet. If its slug is taken, it gets the first free numbered one.
func CreateOutlet(ctx context.Context, db pg.Writer, outlet press.Outlet) (press.Outlet, error) {
	created, err := pg.One[press.Outlet](ctx, db, `
		WITH RECURSIVE tried (slug, n) AS (
			SELECT $1::text, 1
			UNION ALL
			SELECT $1 || '-' || n + 1, n + 1 FROM tried WHERE EXISTS (SELECT FROM outlets WHERE slug = tried.slug)
		)
		INSERT INTO outlets (slug, name, named, site_url, site_known, host, site, aliases, created_at)
		SELECT slug, '', false, '', false, '', '', '{}', $2 FROM tried ORDER BY n DESC LIMIT 1
		RETURNING id, slug`, outlet.Slug, db.Now())
	if err != nil {
		return outlet, fmt.Errorf("create outlet %s: %w", outlet.Slug, err)
	}
	outlet.ID, outlet.Slug = created.ID, created.Slug
	return outlet, UpdateOutlet(ctx, db, outlet)
}

// UpdateOutlet stores an outlet's values but for its SIREN, which is a fact, and schedules the
// reading of its home. A move to another site forgets what was found on the former one.
func UpdateOutlet(ctx context.Context, db pg.Writer, outlet press.Outlet) error {
	if err := keepCovered(ctx, db, outlet.ID, 0); err != nil {
		return fmt.Errorf("update outlet %s: %w", outlet.Slug, err)
	}
	host := press.HostOf(outlet.SiteURL)
	formerURL, err := pg.One[string](ctx, db, `
		UPDATE outlets o SET (name, named, site_url, site_known, host, site, aliases, paused) = ($2, $3, $4, $5, $6, $7, $8, $9)
		FROM outlets before WHERE o.id = $1 AND before.id = $1 RETURNING before.site_url`,
		outlet.ID, outlet.Name, outlet.Named, outlet.SiteURL, outlet.SiteKnown, host, press.SiteOfHost(host),
		pg.NotNull(outlet.Aliases), outlet.Paused)
	if err == nil && formerURL != "" && !press.SameSite(formerURL, outlet.SiteURL) {
		err = forgetFoundPages(ctx, db, outlet.ID)
	}
	for _, kind := range []press.Kind{press.KindPolicy, press.KindHome} {
		if err == nil && formerURL != outlet.SiteURL {
			err = Schedule(ctx, db, outlet.ID, kind, outlet.SiteURL)
		}
	}
	if err != nil {
		return fmt.Errorf("update outlet %s: %w", outlet.Slug, err)
	}
	return nil
}

// LockedOutlet returns an outlet, locked until the transaction ends so that it can be changed.
func LockedOutlet(ctx context.Context, tx *pg.Tx, slug string) (press.Outlet, error) {
	outlet, err := pg.One[press.Outlet](ctx, tx, selectOutlets+`WHERE slug = $1 FOR NO KEY UPDATE`, slug)
	return outlet, pg.NotFoundf(err, "no outlet has the slug %q", slug)
}

// Learn replaces an outlet's stand-in name and inferred address with what its site or feed says.
func Learn(ctx context.Context, tx *pg.Tx, known press.Outlet, name, siteURL string) error {
	if (known.Named || name == "") && (known.SiteKnown || siteURL == "") {
		return nil
	}
	outlet, err := LockedOutlet(ctx, tx, known.Slug)
	if err != nil {
		return err
	}
	if !outlet.Named && name != "" {
		outlet.Name, outlet.Named = name, true
	}
	if !outlet.SiteKnown && siteURL != "" {
		outlet.SiteURL, outlet.SiteKnown = siteURL, true
	}
	return UpdateOutlet(ctx, tx, outlet)
}

func Relocate(ctx context.Context, tx *pg.Tx, slug, inferredURL string) error {
	outlet, err := LockedOutlet(ctx, tx, slug)
	if err != nil {
		return err
	}
	outlet.SiteURL, outlet.SiteKnown = inferredURL, false
	return UpdateOutlet(ctx, tx, outlet)
}

// DeleteOutlet removes an outlet with its feeds and articles. Visits, refusals, exclusions and tombstones stay.
func DeleteOutlet(ctx context.Context, db pg.Writer, id int64) error {
	return db.InTx(ctx, func(tx *pg.Tx) error {
		if err := keepCovered(ctx, tx, id, 0); err != nil {
			return err
		}
		if err := keepTombstones(ctx, tx, id); err != nil {
			return err
		}
		if err := pg.Exec(ctx, tx, `DELETE FROM outlets WHERE id = $1`, id); err != nil {
			return err
		}
		// A second statement sees what a poll committed while the first waited for its lock.
		return pg.Exec(ctx, tx, `DELETE FROM articles WHERE outlet_id = $1`, id)
	})
}

// Drafts returns every outlet with its feeds, for export.
func Drafts(ctx context.Context, db pg.Reader) ([]press.Draft, error) {
	return pg.All[press.Draft](ctx, db, `
		SELECT slug, name, site_url, `+givenSIREN+`, to_jsonb(aliases) AS aliases, true AS named,
			(SELECT jsonb_agg(jsonb_build_object('URL', url, 'Title', title) ORDER BY id) FROM feeds WHERE outlet_id = o.id AND kind = 'feed') AS feeds
		FROM outlets o ORDER BY slug`)
}

// forgetFoundPages drops the pages that no editor gave, and ends their facts. What was derived from
// those facts goes when profiles are next worked out.
func forgetFoundPages(ctx context.Context, db pg.Writer, outletID int64) error {
	return pg.Exec(ctx, db, `
		WITH found AS (DELETE FROM pages WHERE outlet_id = $1 AND NOT given RETURNING kind),
		unscheduled AS (DELETE FROM tasks WHERE outlet_id = $1 AND kind IN (TABLE found) AND kind <> 'home'),
		unnoticed AS (DELETE FROM notices WHERE outlet_id = $1 AND source IN (TABLE found)),
		unoffered AS (UPDATE feed_choices SET found = DEFAULT WHERE outlet_id = $1)
		UPDATE facts SET ended_at = $2 WHERE outlet_id = $1 AND source IN (TABLE found) AND ended_at IS NULL`, outletID, db.Now())
}
