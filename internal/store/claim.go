package store

import (
	"context"
	"fmt"
	"time"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// ClaimSites claims up to limit sites that have selected work due and no pass at work. A claim
// that lapsed is taken over under a new generation, which voids the dead worker's job.
func ClaimSites(ctx context.Context, db pg.Writer, selection crawl.Selection, limit int, term time.Duration) ([]crawl.Claim, error) {
	claims, err := pg.All[crawl.Claim](ctx, db, `
		WITH due AS (
			SELECT t.site, bool_or(t.urgent_since IS NOT NULL) AS urgent
			FROM tasks t LEFT JOIN sites s ON s.name = t.site
			WHERE `+dueInSelection+` AND `+notPaused+` AND `+notWaiting+` AND coalesce(s.claimed_until, 'epoch') <= now()
			GROUP BY t.site
			-- A site that has just had a pass goes behind those that have been waiting.
			ORDER BY urgent DESC, greatest(min(t.due_at), max(s.claimed_until))
			LIMIT @limit
		), claimed AS (
			INSERT INTO sites (name, generation, claimed_until)
			SELECT site, 1, now() + @term::interval FROM due ORDER BY site
			ON CONFLICT (name) DO UPDATE SET generation = sites.generation + 1, claimed_until = excluded.claimed_until
			WHERE sites.claimed_until <= now()
			RETURNING name AS site, generation, failures
		)
		SELECT * FROM claimed JOIN due USING (site)`,
		selectionArgs(db, selection, pg.Args{"limit": limit, "term": term}))
	if err != nil {
		return nil, fmt.Errorf("claim sites: %w", err)
	}
	return claims, nil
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
