package store

import (
	"context"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// QueueStats returns the figures that tell whether the workers keep up.
func QueueStats(ctx context.Context, db pg.Reader) (press.QueueStats, error) {
	return pg.One[press.QueueStats](ctx, db, `
		SELECT count(*) AS due_tasks,
			-- Waiting for a site's spacing is not lag: that is counted from the end of its last pass.
			(extract(epoch FROM greatest(@now - min(greatest(t.due_at, t.waits_until, s.claimed_until)), '0')) * 1e9)::bigint AS queue_lag,
			count(*) FILTER (WHERE t.feed_id IS NOT NULL AND t.due_at < @now - interval '15 minutes') AS overdue_feeds,
			(SELECT count(*) FROM feeds WHERE state IN ('failing', 'refused') AND NOT paused) AS failing_feeds,
			(SELECT count(*) FROM tasks WHERE article_id IS NOT NULL) AS pending_previews,
			(SELECT count(*) FROM publisher_requests WHERE answered_at IS NULL AND due_at < @now) AS overdue_answers
		FROM tasks t LEFT JOIN sites s ON s.name = t.site
		WHERE `+dueInSelection+` AND `+notPaused,
		selectionArgs(db, crawl.Selection{}, nil))
}
