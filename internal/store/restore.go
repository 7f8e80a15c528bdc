package store

import (
	"context"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

const restoredDetail = "the database was restored from a backup, and this page may have been requested since that backup"

// withholdIfBeforeRestore ends a preview task if its article is older than the last restore, and
// reports whether it did. The visits made after the backup are lost, so any such page may have
// had its one request (R2). An undated article counts as older if its feed's first poll listed it.
func withholdIfBeforeRestore(ctx context.Context, db pg.Writer, task crawl.Task) (bool, error) {
	before, err := pg.One[bool](ctx, db, `
		SELECT EXISTS (
			SELECT FROM restores r, articles a LEFT JOIN feeds f ON f.id = a.feed_id
			WHERE a.id = $1 AND (a.listed_at <= r.at
				OR a.published_at IS NULL AND a.first_seen_at <= coalesce(f.first_success_at, 'infinity')))`,
		task.ArticleID)
	if err != nil || !before {
		return false, err
	}
	result := crawl.Result{Outcome: press.OutcomeNotSent, Rule: press.RuleOnce, Detail: restoredDetail}
	return true, SavePreview(ctx, db, task, crawl.Preview{State: press.PreviewWithheld}, result)
}
