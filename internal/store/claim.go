package store

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// ClaimSites claims up to limit sites that have selected work due and no pass at work: first those
// that a refresh waits on, then those that have waited longest. A claim that lapsed is taken over
// under a new generation, which voids the dead worker's job.
func ClaimSites(ctx context.Context, db pg.Writer, selection crawl.Selection, limit int, term time.Duration) ([]crawl.Claim, error) {
	sites, err := dueSites(ctx, db, selection, limit)
	if err != nil || len(sites) == 0 {
		return nil, err
	}
	claims, err := pg.All[crawl.Claim](ctx, db, `
		INSERT INTO sites (name, generation, claimed_until)
		SELECT site, 1, now() + @term::interval FROM unnest(@sites::text[]) AS site ORDER BY site
		ON CONFLICT (name) DO UPDATE SET generation = sites.generation + 1, claimed_until = excluded.claimed_until
		WHERE sites.claimed_until <= now()
		RETURNING name AS site, generation, failures`,
		pg.Args{"sites": sites, "term": term})
	if err != nil {
		return nil, fmt.Errorf("claim sites: %w", err)
	}
	return claims, nil
}

func dueSites(ctx context.Context, db pg.Reader, selection crawl.Selection, limit int) ([]string, error) {
	urgent, err := longestWaiting(ctx, db, `t.urgent_since IS NOT NULL AND `+dueInSelection, selection, limit)
	if err != nil || len(urgent) == limit || (selection.Urgent && len(selection.Also) == 0) {
		return urgent, err
	}
	routine, err := longestWaiting(ctx, db, dueInSelection, selection, limit)
	routine = slices.DeleteFunc(routine, func(site string) bool { return slices.Contains(urgent, site) })
	return append(urgent, routine[:min(len(routine), limit-len(urgent))]...), err
}

// longestWaiting returns up to limit free sites that have a task t that meets a condition. A site has
// waited since its oldest such task fell due, or since its last pass ended if that is later.
//
// It reads only the oldest of those tasks. A site that has none among them has waited less than
// the last of them, so the sites that have waited longer come first whatever the rest holds.
// If they are too few, it reads more.
func longestWaiting(ctx context.Context, db pg.Reader, condition string, selection crawl.Selection, limit int) ([]string, error) {
	const tasksPerSite, widening = 8, 8
	for window := max(limit, 1) * tasksPerSite; ; window *= widening {
		// The subqueries read each outlet, feed and site by its key, where a join might read whole tables.
		found, err := pg.One[struct {
			Sites []string
			More  bool
		}](ctx, db, `
			WITH oldest AS (
				SELECT site, outlet_id, feed_id, due_at FROM tasks t WHERE `+condition+` AND `+notWaiting+`
				ORDER BY due_at LIMIT @window::bigint
			), horizon AS (
				SELECT max(due_at) FROM oldest HAVING count(*) = @window
			), due AS (
				SELECT site, min(due_at) AS due_at, (SELECT claimed_until FROM sites WHERE name = t.site) AS free_at
				FROM (SELECT site, outlet_id, feed_id, min(due_at) AS due_at FROM oldest GROUP BY 1, 2, 3 OFFSET 0) AS t
				WHERE NOT (SELECT paused FROM outlets WHERE id = t.outlet_id)
					AND (feed_id IS NULL OR NOT (SELECT paused FROM feeds WHERE id = t.feed_id))
				GROUP BY site OFFSET 0
			)
			SELECT EXISTS (TABLE horizon) AS more, to_jsonb(ARRAY(
				SELECT site FROM due
				WHERE coalesce(free_at, 'epoch') <= least(now(), (TABLE horizon))
				ORDER BY greatest(due_at, free_at) LIMIT @limit)) AS sites`,
			selectionArgs(db, selection, pg.Args{"window": window, "limit": limit}))
		if err != nil {
			return nil, fmt.Errorf("look for due sites: %w", err)
		}
		if len(found.Sites) == limit || !found.More {
			return found.Sites, nil
		}
	}
}

// RenewClaim extends a claim, and reports false if another pass has taken the site since.
func RenewClaim(ctx context.Context, db pg.Writer, claim crawl.Claim, term time.Duration) (bool, error) {
	n, err := pg.Count(ctx, pg.Frequent(db), `
		UPDATE sites SET claimed_until = now() + @term::interval
		WHERE name = @site AND generation = @generation`,
		pg.Args{"site": claim.Site, "generation": claim.Generation, "term": term})
	return n == 1, err
}

const releaseClaim = `
	UPDATE sites SET generation = generation + 1, claimed_until = now() + @rest::interval, failures = @failures
	WHERE name = @site AND generation = @generation`

func releaseArgs(claim crawl.Claim, rest time.Duration) pg.Args {
	return pg.Args{"site": claim.Site, "generation": claim.Generation, "rest": rest, "failures": claim.Failures}
}

// ReleaseClaim frees a site for another pass after rest, and stores the claim's count of failures for that pass.
func ReleaseClaim(ctx context.Context, db pg.Writer, claim crawl.Claim, rest time.Duration) error {
	return pg.Exec(ctx, pg.Frequent(db), releaseClaim, releaseArgs(claim, rest))
}
