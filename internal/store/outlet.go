package store

import (
	"context"
	"fmt"

	"github.com/kiosque/kiosque/internal/press"
)

const (
	givenSIREN = `(SELECT value #>> '{}' FROM facts WHERE outlet_id = o.id AND key = 'siren' AND source = 'editor' AND ended_at IS NULL) AS siren`

	selectOutlets = `SELECT id, slug, name, named, site_url, site_known, ` + givenSIREN + `, to_jsonb(aliases) AS aliases, paused FROM outlets o `
)

// Outlet returns the outlet with a slug.
func (s *Store) Outlet(ctx context.Context, slug string) (press.Outlet, error) {
	outlet, err := one[press.Outlet](ctx, s, selectOutlets+`WHERE slug = $1`, slug)
	return outlet, named(err, "no outlet has the slug %q", slug)
}

// Outlets returns every outlet, by slug.
func (s *Store) Outlets(ctx context.Context) ([]press.Outlet, error) {
	return all[press.Outlet](ctx, s, selectOutlets+`ORDER BY slug`)
}

// OutletsOnSite returns the outlets whose home is on a site, oldest first.
func (s *Store) OutletsOnSite(ctx context.Context, site string) ([]press.Outlet, error) {
	return all[press.Outlet](ctx, s, selectOutlets+`WHERE site = $1 ORDER BY id`, site)
}

// OutletNamed returns the oldest outlet with a name, in any letter case.
func (s *Store) OutletNamed(ctx context.Context, name string) (press.Outlet, error) {
	return one[press.Outlet](ctx, s, selectOutlets+`WHERE lower(name) = lower($1) ORDER BY id LIMIT 1`, name)
}

// LockCatalogue makes additions take turns until the transaction ends, so that two of them
// cannot both find an outlet missing.
func (s *Store) LockCatalogue(ctx context.Context) error {
	return s.exec(ctx, `SELECT pg_advisory_xact_lock(hashtextextended('catalogue', 0))`)
}

// lockOutlet is taken by whoever writes an outlet's articles. It reports false if the outlet is gone.
func (s *Store) lockOutlet(ctx context.Context, id int64) (bool, error) {
	n, err := s.count(ctx, `SELECT FROM outlets WHERE id = $1 FOR NO KEY UPDATE`, id)
	return n == 1, err
}

// CreateOutlet stores a new outlet. If its slug is taken, it gets the first free numbered one.
func (s *Store) CreateOutlet(ctx context.Context, outlet press.Outlet) (press.Outlet, error) {
	created, err := one[press.Outlet](ctx, s, `
		WITH RECURSIVE tried (slug, n) AS (
			SELECT $1::text, 1
			UNION ALL
			SELECT $1 || '-' || n + 1, n + 1 FROM tried WHERE EXISTS (SELECT FROM outlets WHERE slug = tried.slug)
		)
		INSERT INTO outlets (slug, name, named, site_url, site_known, host, site, aliases, created_at)
		SELECT slug, '', false, '', false, '', '', '{}', $2 FROM tried ORDER BY n DESC LIMIT 1
		RETURNING id, slug`, outlet.Slug, s.now())
	if err != nil {
		return outlet, fmt.Errorf("create outlet %s: %w", outlet.Slug, err)
	}
	outlet.ID, outlet.Slug = created.ID, created.Slug
	return outlet, s.UpdateOutlet(ctx, outlet)
}

// UpdateOutlet stores an outlet's values but for its SIREN, which is a fact, and schedules the
// reading of its home. A move to another site forgets what was found on the former one.
func (s *Store) UpdateOutlet(ctx context.Context, outlet press.Outlet) error {
	if err := s.keepCovered(ctx, outlet.ID, 0); err != nil {
		return fmt.Errorf("update outlet %s: %w", outlet.Slug, err)
	}
	host := press.HostOf(outlet.SiteURL)
	formerURL, err := one[string](ctx, s, `
		UPDATE outlets o SET (name, named, site_url, site_known, host, site, aliases, paused) = ($2, $3, $4, $5, $6, $7, $8, $9)
		FROM outlets before WHERE o.id = $1 AND before.id = $1 RETURNING before.site_url`,
		outlet.ID, outlet.Name, outlet.Named, outlet.SiteURL, outlet.SiteKnown, host, press.SiteOfHost(host),
		list(outlet.Aliases), outlet.Paused)
	if err == nil && formerURL != "" && !press.SameSite(formerURL, outlet.SiteURL) {
		err = s.forgetFoundPages(ctx, outlet.ID)
	}
	for _, kind := range []press.Kind{press.KindPolicy, press.KindHome} {
		if err == nil && formerURL != outlet.SiteURL {
			err = s.schedule(ctx, outlet.ID, kind, outlet.SiteURL)
		}
	}
	if err != nil {
		return fmt.Errorf("update outlet %s: %w", outlet.Slug, err)
	}
	return nil
}

// LockedOutlet returns an outlet, locked until the transaction ends so that it can be changed.
func (s *Store) LockedOutlet(ctx context.Context, slug string) (press.Outlet, error) {
	outlet, err := one[press.Outlet](ctx, s, selectOutlets+`WHERE slug = $1 FOR NO KEY UPDATE`, slug)
	return outlet, named(err, "no outlet has the slug %q", slug)
}

// learn replaces an outlet's stand-in name and inferred address with what its site or feed says.
func (s *Store) learn(ctx context.Context, known press.Outlet, name, siteURL string) error {
	if (known.Named || name == "") && (known.SiteKnown || siteURL == "") {
		return nil
	}
	outlet, err := s.LockedOutlet(ctx, known.Slug)
	if err != nil {
		return err
	}
	if !outlet.Named && name != "" {
		outlet.Name, outlet.Named = name, true
	}
	if !outlet.SiteKnown && siteURL != "" {
		outlet.SiteURL, outlet.SiteKnown = siteURL, true
	}
	return s.UpdateOutlet(ctx, outlet)
}

func (s *Store) relocate(ctx context.Context, slug, inferredURL string) error {
	outlet, err := s.LockedOutlet(ctx, slug)
	if err != nil {
		return err
	}
	outlet.SiteURL, outlet.SiteKnown = inferredURL, false
	return s.UpdateOutlet(ctx, outlet)
}

// DeleteOutlet removes an outlet with its feeds and articles. Visits, refusals, exclusions and tombstones stay.
func (s *Store) DeleteOutlet(ctx context.Context, id int64) error {
	return s.InTx(ctx, func(tx *Store) error {
		if err := tx.keepCovered(ctx, id, 0); err != nil {
			return err
		}
		if err := tx.keepTombstones(ctx, id); err != nil {
			return err
		}
		if err := tx.exec(ctx, `DELETE FROM outlets WHERE id = $1`, id); err != nil {
			return err
		}
		// A second statement sees what a poll committed while the first waited for its lock.
		return tx.exec(ctx, `DELETE FROM articles WHERE outlet_id = $1`, id)
	})
}

// Drafts returns every outlet with its feeds, for export.
func (s *Store) Drafts(ctx context.Context) ([]press.Draft, error) {
	return all[press.Draft](ctx, s, `
		SELECT slug, name, site_url, `+givenSIREN+`, to_jsonb(aliases) AS aliases, true AS named,
			(SELECT jsonb_agg(jsonb_build_object('URL', url, 'Title', title) ORDER BY id) FROM feeds WHERE outlet_id = o.id AND kind = 'feed') AS feeds
		FROM outlets o ORDER BY slug`)
}
