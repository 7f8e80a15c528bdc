package newsdb

import (
	"context"
	"fmt"
	"slices"

	"github.com/kiosque/kiosque/internal/news"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// gaps returns when articles of some outlets, or with nil of any, may have been missed in a period.
//
// A feed that failed, and then still held an item that was known, has lost nothing and leaves no gap.
// A sitemap that is set aside because its outlet has a feed (R7) is not meant to be read. A restore
// resets first_success_at, so the oldest article also tells since when an outlet is followed.
func gaps(ctx context.Context, db pg.Reader, outlets []int64, period news.Period) ([]news.Gap, error) {
	found, err := pg.All[news.Gap](ctx, db, `
		WITH followed AS (
			SELECT outlet_id, max(last_success_at) AS last_read,
				min(last_success_at) FILTER (WHERE state <> 'ok' AND NOT paused) AS failing_since,
				least(min(first_success_at), (
					SELECT first_seen_at FROM articles a WHERE a.outlet_id = f.outlet_id ORDER BY listed_at, id LIMIT 1
				)) AS first_read,
				bool_or(state = 'ok' AND NOT paused) AS is_read,
				bool_or(state = 'failing' AND NOT paused) AS is_failing,
				bool_or(state IN ('refused', 'withheld', 'gone') AND NOT paused AND last_success_at IS NOT NULL) AS has_lost_one
			FROM feeds f WHERE rule <> 'R7' AND (@any OR outlet_id = ANY(@outlets)) GROUP BY outlet_id
		)
		SELECT o.slug AS media, o.name, gap.cause, gap.since, gap.until
		FROM followed JOIN outlets o ON o.id = outlet_id, LATERAL (
			SELECT 'not_followed', NULL::timestamptz, first_read
			UNION ALL SELECT 'failing', coalesce(failing_since, first_read), NULL
				WHERE (is_failing OR (is_read AND has_lost_one)) AND first_read IS NOT NULL
			UNION ALL SELECT 'not_read', last_read, NULL
				WHERE last_read IS NOT NULL AND NOT is_failing AND (o.paused OR NOT is_read OR last_read < @overdue)
			UNION ALL SELECT 'overflow', g.since, g.until FROM feed_gaps g JOIN feeds f ON f.id = g.feed_id
				WHERE f.outlet_id = o.id AND g.until > @since
		) AS gap (cause, since, until)`,
		pg.Args{
			"any": outlets == nil, "outlets": pg.NotNull(outlets), "since": period.Since.Time,
			"overdue": db.Now().Add(-max(press.Day, 2*db.Conduct().FeedInterval)),
		})
	if err != nil {
		return nil, fmt.Errorf("read the gaps in feeds: %w", err)
	}
	return slices.DeleteFunc(found, func(gap news.Gap) bool { return !gap.Touches(period) }), nil
}
