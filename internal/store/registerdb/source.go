package registerdb

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/uptrace/bun"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/registers/catalogue"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// sourceRow is how an official source is set up, and how its reading is going.
type sourceRow struct {
	bun.BaseModel `bun:"table:sources"`
	Name          press.SourceName `bun:",pk"`
	Scheduled     bool
	Lacks         string
	Attempts      int
	DueAt         time.Time
	LastReadAt    time.Time `bun:",nullzero"`
}

// Sources returns the sources, with how their reading is going (X5). Sitemaps and offers are
// not configured unless they are on for some outlet (R7). Feeds have failed once none of them can be read.
func Sources(ctx context.Context, db pg.Reader) ([]press.Source, error) {
	states, err := pg.All[press.Source](ctx, db, `
		SELECT name, last_read_at, checked_at,
			CASE WHEN (
				SELECT bool_or(f.state IN ('failing', 'gone')) AND NOT bool_or(f.state IN ('ok', 'pending'))
				FROM feeds f WHERE f.kind || 's' = readings.name AND NOT f.paused
			) THEN 'failed' WHEN last_read_at IS NOT NULL THEN 'ok' WHEN checked_at IS NOT NULL THEN 'failed' ELSE 'pending' END AS state
		FROM (
			SELECT 'feeds' AS name, max(last_success_at) AS last_read_at, max(last_attempt_at) AS checked_at FROM feeds WHERE kind = 'feed'
			UNION ALL SELECT 'sitemaps', max(last_success_at), max(last_attempt_at) FROM feeds WHERE kind = 'sitemap' HAVING count(*) > 0
			UNION ALL SELECT 'offers', max(checked_at) FILTER (WHERE state = 'ok'), max(checked_at) FROM pages WHERE kind = 'offers' HAVING count(*) > 0
			UNION ALL SELECT 'pages', max(checked_at) FILTER (WHERE state = 'ok'), max(checked_at) FROM pages WHERE kind NOT IN ('home', 'offers')
			UNION ALL SELECT 'previews', max(at), max(at) FROM (
				SELECT at FROM requests WHERE kind = 'preview' AND status = 200 ORDER BY id DESC LIMIT 1) AS last
		) AS readings`, nil)
	if err != nil {
		return nil, fmt.Errorf("read the sources: %w", err)
	}
	official, err := OfficialSources(ctx, db)
	return append(withStates(catalogue.OnSites(), states), official...), err
}

// OfficialSources returns the official sources, with how their reading is going.
func OfficialSources(ctx context.Context, db pg.Reader) ([]press.Source, error) {
	states, err := pg.All[press.Source](ctx, db, `
		SELECT name, last_read_at, checked_at, as_of,
			CASE WHEN lacks <> '' THEN 'not_configured' WHEN failure <> '' THEN 'failed' WHEN unfinished THEN 'pending'
				WHEN last_read_at IS NOT NULL THEN 'ok' WHEN scheduled THEN 'pending' ELSE 'not_configured' END AS state,
			CASE WHEN lacks <> '' THEN 'needs ' || lacks WHEN failure <> '' THEN failure
				WHEN unfinished THEN 'some of its decisions have not been read yet'
				WHEN NOT scheduled THEN 'not on the schedule' END AS detail
		FROM sources, LATERAL (SELECT EXISTS (SELECT FROM decisions WHERE source = name AND (unread OR provisional)) AS unfinished) AS d`, nil)
	if err != nil {
		return nil, fmt.Errorf("read the official sources: %w", err)
	}
	official := slices.DeleteFunc(catalogue.All(), func(source press.Source) bool { return !source.Official })
	return withStates(official, states), nil
}

// withStates gives each source its state. One that has none is not configured.
func withStates(sources, states []press.Source) []press.Source {
	for i := range sources {
		source := &sources[i]
		source.State = press.SourceNotConfigured
		if j := slices.IndexFunc(states, func(state press.Source) bool { return state.Name == source.Name }); j >= 0 {
			state := states[j]
			source.State, source.Detail = state.State, state.Detail
			source.LastReadAt, source.CheckedAt, source.AsOf = state.LastReadAt, state.CheckedAt, state.AsOf
		}
	}
	return sources
}

// DeclareSource records how a source is set up, for the pages that report on it.
func DeclareSource(ctx context.Context, db pg.Writer, name press.SourceName, scheduled bool, lacks string) error {
	row := sourceRow{Name: name, Scheduled: scheduled, Lacks: lacks, DueAt: db.Now()}
	_, err := db.NewInsert().Model(&row).
		On("CONFLICT (name) DO UPDATE").Set("scheduled = excluded.scheduled, lacks = excluded.lacks").Exec(ctx)
	return err
}

// DueSources returns those of some sources that are due.
func DueSources(ctx context.Context, db pg.Reader, among []press.SourceName) ([]press.SourceName, error) {
	return pg.All[press.SourceName](ctx, db, `SELECT name FROM sources WHERE name = ANY(@names) AND due_at <= @now`,
		pg.Args{"names": pg.NotNull(among), "now": db.Now()})
}

// ClaimSource claims a source the way that a pass claims a site, under a name that no site has.
// It returns press.ErrNotFound if another process is reading the source.
func ClaimSource(ctx context.Context, db pg.Writer, name press.SourceName, term time.Duration) (crawl.Claim, error) {
	return pg.One[crawl.Claim](ctx, db, `
		INSERT INTO sites (name, generation, claimed_until) VALUES ('source ' || @name, 1, now() + @term::interval)
		ON CONFLICT (name) DO UPDATE SET generation = sites.generation + 1, claimed_until = excluded.claimed_until
		WHERE sites.claimed_until <= now()
		RETURNING name AS site, generation`, pg.Args{"name": name, "term": term})
}

// SourceAttempts returns how many times in a row a source has failed for a transient cause.
func SourceAttempts(ctx context.Context, db pg.Reader, name press.SourceName) (int, error) {
	row := sourceRow{Name: name}
	err := db.NewSelect().Model(&row).WherePK().Scan(ctx)
	return row.Attempts, pg.NotFoundf(err, "the source %s has not been declared", name)
}

// LastRead returns when an official source was last read with success, or the zero time.
func LastRead(ctx context.Context, db pg.Reader, name press.SourceName) (time.Time, error) {
	row := sourceRow{Name: name}
	err := db.NewSelect().Model(&row).WherePK().Scan(ctx)
	return pg.OrNone(row.LastReadAt, err)
}

// FinishSource records a reading, and when the next is due. With no State, there was nothing to ask.
func FinishSource(ctx context.Context, db pg.Writer, run registers.SourceRun) error {
	now := db.Now()
	update := db.NewUpdate().Model(&sourceRow{Name: run.Source}).WherePK().
		Set("due_at = ?", run.NextAt.Time).Set("attempts = ?", run.Attempts)
	if !run.AsOf.IsZero() {
		update.Set("as_of = ?", run.AsOf.Time)
	}
	if run.State == press.SourceOK {
		update.Set("failure = ''").Set("checked_at = ?", now).Set("last_read_at = ?", now)
	} else if run.State != "" {
		update.Set("failure = ?", string(run.Detail)).Set("checked_at = ?", now)
	}
	_, err := update.Exec(ctx)
	return err
}

// WakeSources makes sources due, unless they are waiting to retry.
func WakeSources(ctx context.Context, db pg.Writer, names ...press.SourceName) error {
	return pg.Exec(ctx, db, `UPDATE sources SET due_at = @now WHERE name = ANY(@names) AND attempts = 0 AND due_at > @now`,
		pg.Args{"names": names, "now": db.Now()})
}
