package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// ChoreErrors holds the failure of each chore that Tidy could not do.
type ChoreErrors []error

func (e ChoreErrors) Error() string { return errors.Join(e...).Error() }

// Unwrap returns the failures.
func (e ChoreErrors) Unwrap() []error { return e }

// Tidy drops what has outlived its term. Any process may run it at any time. A chore that fails
// stops no other: the error is then a ChoreErrors.
func Tidy(ctx context.Context, db pg.Writer) error {
	var failures ChoreErrors
	note := func(chore string, err error) {
		if err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", chore, err))
		}
	}
	// Copies go an hour early, so that none outlives its term between two runs.
	note("drop copies of pages", deleteOlder(ctx, db, "raw_pages", "read_at", press.RawPageRetention-time.Hour))
	note("expire previews", expireWaitingPreviews(ctx, db))
	note("withdraw previews past their unavailable_after date", withdrawExpiredPreviews(ctx, db))
	note("trim the request log", deleteOlder(ctx, db, "requests", "at", press.LogRetention))
	note("trim the changes stream", trimChanges(ctx, db))
	note("forget old refreshes", deleteOlder(ctx, db, "refreshes", "requested_at", press.LogRetention))
	note("forget signals no longer seen", deleteOlder(ctx, db, "signals", "seen_at", press.ReservationTerm))
	note("forget sent forms", deleteOlder(ctx, db, "sent_forms", "sent_at", 7*press.Day))
	note("forget past holds", deleteOlder(ctx, db, "holds", "until", 0))
	// This catches up with a stricter setting, and with articles that changed outlet or site.
	note("erase reserved previews", eraseReserved(ctx, db, ""))
	note("drop old articles", dropOldArticles(ctx, db))
	if len(failures) > 0 {
		return failures
	}
	return nil
}

// deleteOlder deletes the rows of a table whose date, in a column, is more than age ago.
func deleteOlder(ctx context.Context, db pg.Writer, table string, column bun.Ident, age time.Duration) error {
	_, err := db.NewDelete().Table(table).Where("? < ?", column, db.Now().Add(-age)).Exec(ctx)
	return err
}

// expireWaitingPreviews gives up the previews that have waited too long for their turn (P2).
func expireWaitingPreviews(ctx context.Context, db pg.Writer) error {
	now := db.Now()
	return pg.Exec(ctx, db, `
		WITH dropped AS (
			DELETE FROM tasks t USING articles a WHERE a.id = t.article_id AND a.first_seen_at <= @cutoff RETURNING a.id
		)
		UPDATE articles SET preview_state = 'expired', preview_rule = 'P2', preview_detail = @reason, updated_at = @now
		WHERE id IN (TABLE dropped)`,
		pg.Args{"now": now, "cutoff": now.Add(-press.PreviewPatience), "reason": press.PreviewReason(press.RuleDailyCap)})
}

// dropOldArticles works in batches, so that a first run over years of articles holds no long lock.
func dropOldArticles(ctx context.Context, db pg.Writer) error {
	const batch = 5000
	retention := db.Conduct().ArticleRetention
	if retention <= 0 {
		return nil
	}
	for {
		dropped, err := deleteWithTombstones(ctx, db,
			`id IN (SELECT id FROM articles WHERE listed_at < @cutoff LIMIT @batch)`,
			pg.Args{"cutoff": db.Now().Add(-retention), "batch": batch})
		if err != nil || dropped < batch {
			return err
		}
	}
}
