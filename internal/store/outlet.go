package store

import (
	"context"
	"fmt"
	"slices"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

const (
	// givenSIREN is the SIREN that an editor gave for the outlet o.
	givenSIREN = `(
		SELECT value #>> '{}' FROM facts
		WHERE outlet_id = o.id AND key = 'siren' AND source = 'editor' AND ended_at IS NULL) AS siren`

	selectOutlets = `
		SELECT id, slug, name, named, site_url, site_known, ` + givenSIREN + `, to_jsonb(aliases) AS aliases, paused
		FROM outlets o `
)

// Outlet returns the outlet with a slug.
func Outlet(ctx context.Context, db pg.Reader, slug string) (press.Outlet, error) {
	outlet, err := pg.One[press.Outlet](ctx, db, selectOutlets+`WHERE slug = @slug`, pg.Args{"slug": slug})
	return outlet, pg.NotFoundf(err, "no outlet has the slug %q", slug)
}

// Outlets returns every outlet, by slug.
func Outlets(ctx context.Context, db pg.Reader) ([]press.Outlet, error) {
	return pg.All[press.Outlet](ctx, db, selectOutlets+`ORDER BY slug`, nil)
}

// OutletsOnSite returns the outlets whose home is on a site, oldest first.
func OutletsOnSite(ctx context.Context, db pg.Reader, site string) ([]press.Outlet, error) {
	return pg.All[press.Outlet](ctx, db, selectOutlets+`WHERE site = @site ORDER BY id`, pg.Args{"site": site})
}

// OutletNamed returns the oldest outlet with a name, in any letter case.
func OutletNamed(ctx context.Context, db pg.Reader, name string) (press.Outlet, error) {
	return pg.One[press.Outlet](ctx, db,
		selectOutlets+`WHERE lower(name) = lower(@name) ORDER BY id LIMIT 1`, pg.Args{"name": name})
}

// LockCatalogue makes additions take turns until the transaction ends, so that two of them
// cannot both find an outlet missing.
func LockCatalogue(ctx context.Context, tx *pg.Tx) error {
	return tx.Lock(ctx, pg.LockCatalogue)
}

// LockOutlet is taken by whoever writes an outlet's articles. It reports false if the outlet is gone.
func LockOutlet(ctx context.Context, tx *pg.Tx, id int64) (bool, error) {
	n, err := pg.Count(ctx, tx, `SELECT FROM outlets WHERE id = @id FOR NO KEY UPDATE`, pg.Args{"id": id})
	return n == 1, err
}

// LockedOutlet returns an outlet, locked until the transaction ends so that it can be changed.
func LockedOutlet(ctx context.Context, tx *pg.Tx, slug string) (press.Outlet, error) {
	outlets, err := LockOutlets(ctx, tx, slug)
	if err != nil {
		return press.Outlet{}, err
	}
	return outlets[0], nil
}

// LockOutlets locks some outlets by id, as every transaction must, and returns them in the order of their slugs as given.
func LockOutlets(ctx context.Context, tx *pg.Tx, slugs ...string) ([]press.Outlet, error) {
	locked, err := pg.All[press.Outlet](ctx, tx,
		selectOutlets+`WHERE slug = ANY(@slugs) ORDER BY id FOR NO KEY UPDATE`, pg.Args{"slugs": slugs})
	if err != nil {
		return nil, err
	}
	outlets := make([]press.Outlet, len(slugs))
	for i, slug := range slugs {
		found := slices.IndexFunc(locked, func(outlet press.Outlet) bool { return outlet.Slug == slug })
		if found < 0 {
			return nil, press.NotFoundf("no outlet has the slug %q", slug)
		}
		outlets[i] = locked[found]
	}
	return outlets, nil
}

// CreateOutlet stores a new outlet. If its slug is taken, it gets the first free numbered one.
func CreateOutlet(ctx context.Context, tx *pg.Tx, outlet press.Outlet) (press.Outlet, error) {
	created, err := pg.One[press.Outlet](ctx, tx, `
		WITH RECURSIVE tried (slug, n) AS (
			SELECT @slug::text, 1
			UNION ALL
			SELECT @slug || '-' || n + 1, n + 1 FROM tried WHERE EXISTS (SELECT FROM outlets WHERE slug = tried.slug)
		)
		INSERT INTO outlets (slug, name, named, site_url, site_known, host, site, aliases, created_at)
		SELECT slug, '', false, '', false, '', '', '{}', @now FROM tried ORDER BY n DESC LIMIT 1
		RETURNING id, slug`,
		pg.Args{"slug": outlet.Slug, "now": tx.Now()})
	if err != nil {
		return outlet, fmt.Errorf("create outlet %s: %w", outlet.Slug, err)
	}
	outlet.ID, outlet.Slug = created.ID, created.Slug
	return outlet, UpdateOutlet(ctx, tx, outlet)
}

// UpdateOutlet stores an outlet's values but for its SIREN, which is a fact, and schedules the
// reading of its home. A move to another site forgets what was found on the former one.
func UpdateOutlet(ctx context.Context, tx *pg.Tx, outlet press.Outlet) error {
	if err := keepCovered(ctx, tx, outlet.ID, 0); err != nil {
		return fmt.Errorf("update outlet %s: %w", outlet.Slug, err)
	}
	formerURL, err := pg.One[string](ctx, tx, `
		UPDATE outlets o SET (name, named, site_url, site_known, host, site, aliases, paused)
			= (@name, @named, @site_url, @site_known, @host, @site, @aliases, @paused)
		FROM outlets before WHERE o.id = @id AND before.id = @id RETURNING before.site_url`,
		pg.Args{
			"id": outlet.ID, "paused": outlet.Paused,
			"name": outlet.Name, "named": outlet.Named, "aliases": pg.NotNull(outlet.Aliases),
			"site_url": outlet.SiteURL, "site_known": outlet.SiteKnown,
			"host": press.HostOf(outlet.SiteURL), "site": press.SiteOf(outlet.SiteURL),
		})
	if err == nil && formerURL != outlet.SiteURL {
		err = followNewHome(ctx, tx, outlet, formerURL)
	}
	if err != nil {
		return fmt.Errorf("update outlet %s: %w", outlet.Slug, err)
	}
	return nil
}

// followNewHome schedules the reading of an outlet's home, whose address has just changed.
func followNewHome(ctx context.Context, tx *pg.Tx, outlet press.Outlet, formerURL string) error {
	if formerURL != "" && !press.SameSite(formerURL, outlet.SiteURL) {
		if err := forgetFoundPages(ctx, tx, outlet.ID); err != nil {
			return err
		}
	}
	if err := Schedule(ctx, tx, outlet.ID, press.KindPolicy, outlet.SiteURL); err != nil {
		return err
	}
	return Schedule(ctx, tx, outlet.ID, press.KindHome, outlet.SiteURL)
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

// Relocate gives an outlet an inferred address, which what its feed says may still replace.
func Relocate(ctx context.Context, tx *pg.Tx, slug, inferredURL string) error {
	outlet, err := LockedOutlet(ctx, tx, slug)
	if err != nil {
		return err
	}
	outlet.SiteURL, outlet.SiteKnown = inferredURL, false
	return UpdateOutlet(ctx, tx, outlet)
}

// DeleteOutlet removes an outlet with its feeds and articles. Visits, refusals, exclusions and tombstones stay.
func DeleteOutlet(ctx context.Context, tx *pg.Tx, id int64) error {
	if err := keepCovered(ctx, tx, id, 0); err != nil {
		return err
	}
	if err := keepTombstones(ctx, tx, id); err != nil {
		return err
	}
	if _, err := tx.NewDelete().Table("outlets").Where("id = ?", id).Exec(ctx); err != nil {
		return err
	}
	// A second statement sees what a poll committed while the first waited for its lock.
	_, err := tx.NewDelete().Table("articles").Where("outlet_id = ?", id).Exec(ctx)
	return err
}

// Drafts returns every outlet with its feeds, for export.
func Drafts(ctx context.Context, db pg.Reader) ([]press.Draft, error) {
	return pg.All[press.Draft](ctx, db, `
		SELECT slug, name, site_url, `+givenSIREN+`, to_jsonb(aliases) AS aliases, true AS named,
			(SELECT jsonb_agg(jsonb_build_object('url', url, 'title', title) ORDER BY id)
			 FROM feeds WHERE outlet_id = o.id AND kind = 'feed') AS feeds
		FROM outlets o ORDER BY slug`, nil)
}

// forgetFoundPages drops the pages that no editor gave, and ends their facts. What was derived from
// those facts goes when profiles are next worked out.
func forgetFoundPages(ctx context.Context, db pg.Writer, outletID int64) error {
	return pg.Exec(ctx, db, `
		WITH found AS (
			DELETE FROM pages WHERE outlet_id = @outlet AND NOT given RETURNING kind
		), tasks_deleted AS (
			DELETE FROM tasks WHERE outlet_id = @outlet AND kind IN (TABLE found) AND kind <> 'home'
		), notices_deleted AS (
			DELETE FROM notices WHERE outlet_id = @outlet AND source IN (TABLE found)
		), feed_choices_reset AS (
			UPDATE feed_choices SET found = DEFAULT WHERE outlet_id = @outlet
		)
		UPDATE facts SET ended_at = @now WHERE outlet_id = @outlet AND source IN (TABLE found) AND ended_at IS NULL`,
		pg.Args{"outlet": outletID, "now": db.Now()})
}
