package store

import (
	"context"
	"errors"
	"fmt"
	"time"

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
	now := db.Now()
	var failures ChoreErrors
	note := func(chore string, err error) {
		if err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", chore, err))
		}
	}
	for _, chore := range []struct {
		name, statement string
		args            []any
	}{
		// An hour early, so that the time between two tidyings never takes a copy past its term.
		{"drop copies of pages", `DELETE FROM raw_pages WHERE read_at < $1`, []any{now.Add(time.Hour - press.RawPageRetention)}},
		{"expire previews", `
			WITH dropped AS (
				DELETE FROM tasks t USING articles a WHERE a.id = t.article_id AND a.first_seen_at <= $2 RETURNING a.id
			)
			UPDATE articles SET preview_state = 'expired', preview_rule = 'P2', preview_detail = $3, updated_at = $1
			WHERE id IN (TABLE dropped)`,
			[]any{now, now.Add(-press.PreviewPatience), press.PreviewReason(press.RuleDailyCap)}},
		{"withdraw previews past their unavailable_after date", `
			UPDATE articles SET preview_until = NULL, preview_state = 'withheld', preview_rule = 'T5', preview_detail = $2, updated_at = $1,
				image = CASE image_from WHEN 'preview' THEN '' ELSE image END,
				description = CASE description_from WHEN 'preview' THEN '' ELSE description END,
				image_from = replace(image_from, 'preview', ''), description_from = replace(description_from, 'preview', '')
			WHERE preview_until <= $1`,
			[]any{now, press.PreviewReason(press.RuleDirectives)}},
		{"trim the request log", `DELETE FROM requests WHERE at < $1`, []any{now.Add(-press.LogRetention)}},
		{"forget old refreshes", `DELETE FROM refreshes WHERE requested_at < $1`, []any{now.Add(-press.LogRetention)}},
		{"forget signals no longer seen", `DELETE FROM signals WHERE seen_at < $1`, []any{now.Add(-press.ReservationTerm)}},
		{"forget past holds", `DELETE FROM holds WHERE until < $1`, []any{now}},
	} {
		note(chore.name, pg.Exec(ctx, db, chore.statement, chore.args...))
	}
	note("trim the changes stream", trimChanges(ctx, db))
	// This catches up with a stricter setting, and with articles that changed outlet or site.
	note("erase reserved previews", eraseReserved(ctx, db, ""))
	note("drop old articles", dropOldArticles(ctx, db))
	if len(failures) > 0 {
		return failures
	}
	return nil
}

// dropOldArticles works in batches, so that a first run over years of articles holds no long lock.
func dropOldArticles(ctx context.Context, db pg.Writer) error {
	const batch = 5000
	for dropped := batch; db.Conduct().ArticleRetention > 0 && dropped == batch; {
		var err error
		dropped, err = deleteWithTombstones(ctx, db, `id IN (SELECT id FROM articles WHERE listed_at < $1 LIMIT $2)`, db.Now().Add(-db.Conduct().ArticleRetention), batch)
		if err != nil {
			return err
		}
	}
	return nil
}
