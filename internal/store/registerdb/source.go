package registerdb

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// Sources returns the sources, with how their reading is going (X5). Sitemaps and offers are
// not configured unless they are on for some outlet (R7).
func Sources(ctx context.Context, db pg.Reader) ([]press.Source, error) {
	states, err := pg.All[press.Source](ctx, db, `
		SELECT name, last_read_at, checked_at,
			CASE WHEN last_read_at IS NOT NULL THEN 'ok' WHEN checked_at IS NOT NULL THEN 'failed' ELSE 'pending' END AS state
		FROM (
			SELECT 'feeds' AS name, max(last_success_at) AS last_read_at, max(last_attempt_at) AS checked_at FROM feeds WHERE kind = 'feed'
			UNION ALL SELECT 'sitemaps', max(last_success_at), max(last_attempt_at) FROM feeds WHERE kind = 'sitemap' HAVING count(*) > 0
			UNION ALL SELECT 'offers', max(checked_at) FILTER (WHERE state = 'ok'), max(checked_at) FROM pages WHERE kind = 'offers' HAVING count(*) > 0
			UNION ALL SELECT 'pages', max(checked_at) FILTER (WHERE state = 'ok'), max(checked_at) FROM pages WHERE kind NOT IN ('home', 'offers')
			UNION ALL SELECT 'previews', max(at), max(at) FROM (
				SELECT at FROM requests WHERE kind = 'preview' AND status = 200 ORDER BY id DESC LIMIT 1) AS last
		) AS readings`)
	if err != nil {
		return nil, fmt.Errorf("read the sources: %w", err)
	}
	official, err := OfficialSources(ctx, db)
	return append(withStates(false, states), official...), err
}

func OfficialSources(ctx context.Context, db pg.Reader) ([]press.Source, error) {
	states, err := pg.All[press.Source](ctx, db, `
		SELECT name, last_read_at, checked_at, as_of,
			CASE WHEN lacks <> '' THEN 'not_configured' WHEN failure <> '' THEN 'failed' WHEN last_read_at IS NOT NULL THEN 'ok'
				WHEN scheduled THEN 'pending' ELSE 'not_configured' END AS state,
			CASE WHEN lacks <> '' THEN 'needs ' || lacks WHEN failure <> '' THEN failure
				WHEN NOT scheduled THEN 'not on the schedule' END AS detail
		FROM sources`)
	if err != nil {
		return nil, fmt.Errorf("read the official sources: %w", err)
	}
	return withStates(true, states), nil
}

// withStates returns the catalogue's official sources, or the others, each with its state.
func withStates(official bool, states []press.Source) []press.Source {
	sources := slices.DeleteFunc(press.Catalogue(), func(source press.Source) bool { return source.Official != official })
	for i := range sources {
		source := &sources[i]
		source.State = press.SourceNotConfigured
		if j := slices.IndexFunc(states, func(state press.Source) bool { return state.Name == source.Name }); j >= 0 {
			state := states[j]
			source.State, source.Detail, source.LastReadAt, source.CheckedAt, source.AsOf = state.State, state.Detail, state.LastReadAt, state.CheckedAt, state.AsOf
		}
	}
	return sources
}

// DeclareSource records how a source is set up, for the pages that report on it.
func DeclareSource(ctx context.Context, db pg.Writer, name press.SourceName, scheduled bool, lacks string) error {
	return pg.Exec(ctx, db, `
		INSERT INTO sources (name, scheduled, lacks, due_at) VALUES ($1, $2, $3, $4)
		ON CONFLICT (name) DO UPDATE SET scheduled = $2, lacks = $3`, name, scheduled, lacks, db.Now())
}

// DueSources returns those of some sources that are due.
func DueSources(ctx context.Context, db pg.Reader, among []press.SourceName) ([]press.SourceName, error) {
	return pg.All[press.SourceName](ctx, db, `SELECT name FROM sources WHERE name = ANY($1) AND due_at <= $2`, pg.NotNull(among), db.Now())
}

// ClaimSource claims a source the way that a pass claims a site, under a name that no site has.
// It returns press.ErrNotFound if another process is reading the source.
func ClaimSource(ctx context.Context, db pg.Writer, name press.SourceName, term time.Duration) (crawl.Claim, error) {
	return pg.One[crawl.Claim](ctx, db, `
		INSERT INTO sites (name, generation, claimed_until) VALUES ('source ' || $1, 1, now() + $2::interval)
		ON CONFLICT (name) DO UPDATE SET generation = sites.generation + 1, claimed_until = excluded.claimed_until
		WHERE sites.claimed_until <= now()
		RETURNING name AS site, generation`, name, term)
}

// SourceAttempts returns how many times in a row a source has failed for a transient cause.
func SourceAttempts(ctx context.Context, db pg.Reader, name press.SourceName) (int, error) {
	return pg.One[int](ctx, db, `SELECT attempts FROM sources WHERE name = $1`, name)
}

// FinishSource records a reading, and when the next is due. With no State, there was nothing to ask.
func FinishSource(ctx context.Context, db pg.Writer, run registers.SourceRun) error {
	return pg.Exec(ctx, db, `
		UPDATE sources SET due_at = $3, attempts = $4, as_of = coalesce($5, as_of),
			failure = CASE $2 WHEN '' THEN failure WHEN 'ok' THEN '' ELSE $6 END,
			checked_at = CASE $2 WHEN '' THEN checked_at ELSE $7 END,
			last_read_at = CASE $2 WHEN 'ok' THEN $7 ELSE last_read_at END
		WHERE name = $1`, run.Source, run.State, run.NextAt.Time, run.Attempts, pg.NullTime(run.AsOf.Time), run.Detail, db.Now())
}

// WakeSources makes sources due, unless they are waiting to retry.
func WakeSources(ctx context.Context, db pg.Writer, names ...press.SourceName) error {
	return pg.Exec(ctx, db, `UPDATE sources SET due_at = $2 WHERE name = ANY($1) AND attempts = 0 AND due_at > $2`, names, db.Now())
}
