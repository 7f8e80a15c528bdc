package store

import (
	"context"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// siteFaults are the rules that hold a feed back because its site fails or turns the bot away.
var siteFaults = []press.Rule{press.RuleNoRobots, press.RuleBan, press.RuleFailures, press.RulePause}

// latestWork is the date of the last task or request.
const latestWork = `greatest((SELECT max(done_at) FROM tasks), (SELECT at FROM requests ORDER BY id DESC LIMIT 1))`

// QueueStats returns the figures that tell whether the workers keep up.
func QueueStats(ctx context.Context, db pg.Reader) (press.QueueStats, error) {
	return pg.One[press.QueueStats](ctx, db, `
		WITH followed AS (
			SELECT f.state IN ('failing', 'refused', 'gone') OR (f.state = 'withheld' AND f.rule = ANY(@site_faults))
				-- A poll that could not be stored leaves the feed as it was, and only its task knows.
				OR (f.state <> 'withheld' AND t.attempts > 0) AS failing
			FROM feeds f JOIN outlets o ON o.id = f.outlet_id LEFT JOIN tasks t ON t.feed_id = f.id
			WHERE NOT f.paused AND NOT o.paused
		)
		SELECT count(*) AS due_tasks,
			-- Waiting for a site's spacing is not lag: that is counted from the end of its last pass.
			`+nanoseconds(`greatest(@now - min(greatest(t.due_at, t.waits_until, s.claimed_until)), '0')`)+` AS queue_lag,
			count(*) FILTER (WHERE t.feed_id IS NOT NULL AND t.due_at < @now - interval '15 minutes') AS overdue_feeds,
			(SELECT count(*) FROM followed) AS followed_feeds, (SELECT count(*) FROM followed WHERE failing) AS failing_feeds,
			`+nanoseconds(`greatest(now() - (SELECT min(at) FROM changes WHERE position >= `+streamHorizon+`), '0')`)+` AS changes_lag,
			`+nanoseconds(`greatest(`+latestWork+` - @now, '0')`)+` AS clock_behind,
			`+nanoseconds(`@now - now()`)+` AS clock_skew,
			(SELECT count(*) FROM tasks WHERE article_id IS NOT NULL) AS pending_previews,
			(SELECT count(*) FROM publisher_requests WHERE answered_at IS NULL AND due_at < @now) AS overdue_answers
		FROM tasks t LEFT JOIN sites s ON s.name = t.site
		WHERE `+dueInSelection+` AND `+notPaused,
		selectionArgs(db, crawl.Selection{}, pg.Args{"site_faults": siteFaults}))
}

// nanoseconds turns an interval into what a time.Duration is read from.
func nanoseconds(interval string) string {
	return `(extract(epoch FROM ` + interval + `) * 1e9)::bigint`
}
