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
// stops no other, unless they need the clock that it checks: the error is then a ChoreErrors.
func Tidy(ctx context.Context, db pg.Writer) error {
	var failures ChoreErrors
	note := func(chore string, err error) {
		if err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", chore, err))
		}
	}
	// Copies go an hour early, so that none outlives its term between two runs.
	note("drop copies of pages", deleteOlder(ctx, db, "raw_pages", "read_at", db.Now().Add(time.Hour-press.RawPageRetention)))
	note("expire previews", expireWaitingPreviews(ctx, db))
	note("withdraw previews past their unavailable_after date", withdrawExpiredPreviews(ctx, db))
	// This catches up with a stricter setting, and with articles that changed outlet or site.
	note("erase reserved previews", eraseReserved(ctx, db, ""))
	// What follows must never go early, as it would by a clock that had jumped forward.
	now, err := believedNow(ctx, db)
	if note("check the clock", err); err != nil {
		return failures
	}
	note("trim the request log", deleteOlder(ctx, db, "requests", "at", now.Add(-press.LogRetention)))
	note("trim the changes stream", trimChanges(ctx, db, now))
	note("forget old refreshes", deleteOlder(ctx, db, "refreshes", "requested_at", now.Add(-press.LogRetention)))
	note("forget signals no longer seen", deleteOlder(ctx, db, "signals", "seen_at", now.Add(-press.ReservationTerm)))
	note("forget sent forms", deleteOlder(ctx, db, "sent_forms", "sent_at", now.Add(-7*press.Day)))
	note("forget the reports of imports", deleteOlder(ctx, db, "import_reports", "imported_at", now.Add(-7*press.Day)))
	note("forget past holds", deleteOlder(ctx, db, "holds", "until", now))
	note("drop old articles", dropOldArticles(ctx, db, now))
	if len(failures) > 0 {
		return failures
	}
	return nil
}

// deleteOlder deletes the rows of a table whose date, in a column, is before cutoff.
func deleteOlder(ctx context.Context, db pg.Writer, table string, column bun.Ident, cutoff time.Time) error {
	_, err := db.NewDelete().Table(table).Where("? < ?", column, cutoff).Exec(ctx)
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
func dropOldArticles(ctx context.Context, db pg.Writer, now time.Time) error {
	const batch = 5000
	retention := db.Conduct().ArticleRetention
	if retention <= 0 {
		return nil
	}
	for {
		dropped, err := deleteWithTombstones(ctx, db,
			`id IN (SELECT id FROM articles WHERE listed_at < @cutoff LIMIT @batch)`,
			pg.Args{"cutoff": now.Add(-retention), "batch": batch})
		if err != nil || dropped < batch {
			return err
		}
	}
}
