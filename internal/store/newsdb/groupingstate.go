package newsdb

import (
	"context"
	"time"

	"github.com/kiosque/kiosque/internal/store/pg"
)

// LockStories orders rounds of grouping and editors' changes, until the transaction ends. Every
// write to stories and subjects needs it, and ends with [AdvanceGrouping].
func LockStories(ctx context.Context, tx *pg.Tx) error {
	return tx.Lock(ctx, pg.LockStories)
}

// GroupingVersion returns a number that changes whenever stories or subjects do.
func GroupingVersion(ctx context.Context, tx *pg.Tx) (int64, error) {
	return pg.OrNone(pg.One[int64](ctx, tx, `SELECT version FROM grouping_state`, nil))
}

// AdvanceGrouping returns a new version, which outdates every engine that was not told of it.
func AdvanceGrouping(ctx context.Context, tx *pg.Tx) (int64, error) {
	return pg.One[int64](ctx, tx, `
		INSERT INTO grouping_state AS state (version) VALUES (1)
		ON CONFLICT (single) DO UPDATE SET version = state.version + 1 RETURNING version`, nil)
}

// ClaimGrouping takes or renews for a term the job of grouping, and reports false if another worker
// has it. A claim that ran out is not taken during a round, which may be its holder's long first one.
func ClaimGrouping(ctx context.Context, db pg.Writer, holder string, term time.Duration) (bool, error) {
	return pg.One[bool](ctx, db, `
		WITH claim AS (
			SELECT holder, held_until - clock_timestamp() AS remaining FROM grouping_state
		), taken AS (
			INSERT INTO grouping_state AS state (holder, held_until) SELECT @holder, clock_timestamp() + @term::interval
			WHERE coalesce((
				SELECT CASE WHEN holder = @holder THEN remaining < @term::interval / 2
					WHEN remaining < '0' THEN pg_try_advisory_xact_lock(hashtextextended(@lock, 0))
					ELSE false END
				FROM claim), true)
			ON CONFLICT (single) DO UPDATE SET (holder, held_until) = (excluded.holder, excluded.held_until)
			WHERE state.holder = @holder OR state.held_until < clock_timestamp()
			RETURNING holder
		)
		SELECT EXISTS (TABLE taken) OR EXISTS (SELECT FROM claim WHERE holder = @holder AND remaining >= @term::interval / 2)`,
		pg.Args{"holder": holder, "term": term, "lock": pg.LockStories})
}

// ReleaseGrouping ends a worker's claim, if it has one.
func ReleaseGrouping(ctx context.Context, db pg.Writer, holder string) error {
	return pg.Exec(ctx, db, `UPDATE grouping_state SET (holder, held_until) = (DEFAULT, DEFAULT) WHERE holder = @holder`, pg.Args{"holder": holder})
}
