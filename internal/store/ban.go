package store

import (
	"context"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// FeedsInUse returns the id and the address of each of an outlet's feeds that is neither paused nor gone.
func FeedsInUse(ctx context.Context, db pg.Reader, outletID int64) ([]crawl.Feed, error) {
	return pg.All[crawl.Feed](ctx, db, `
		SELECT id, url FROM feeds WHERE outlet_id = @outlet AND kind = 'feed' AND NOT paused AND state <> 'gone' ORDER BY id`,
		pg.Args{"outlet": outletID})
}

// FeedBan is what robots.txt says of a feed: the line that bans it (B3), or "" if none does.
type FeedBan struct {
	FeedID int64
	Line   string
}

// SavePolicyCheck finishes a check of the policy files, and shows on the feeds the bans that have
// begun or ended. A refresh that waits on the check gains a step for each banned feed. No due time of a feed changes (R1).
func SavePolicyCheck(ctx context.Context, db pg.Writer, task crawl.Task, bans []FeedBan, result crawl.Result) error {
	args := pg.Args{
		"task": task.ID, "now": db.Now(), "rule": result.Rule,
		"feeds": pg.Column(bans, func(b FeedBan) int64 { return b.FeedID }),
		"lines": pg.Column(bans, func(b FeedBan) string { return b.Line }),
	}
	return db.InTx(ctx, func(tx *pg.Tx) error {
		err := pg.Exec(ctx, tx, `
			WITH verdicts AS (
				SELECT * FROM unnest(@feeds::bigint[], @lines::text[]) AS v (feed, line)
			), banned AS (
				UPDATE feeds SET state = 'withheld', rule = 'B3', detail = line FROM verdicts WHERE id = feed AND line <> ''
				RETURNING id, url, detail
			), turned AS (
				SELECT slug FROM tasks t JOIN outlets o ON o.id = t.outlet_id WHERE t.id = @task AND (held_by = 'B3') <> (@rule::text = 'B3')
			), freed AS (
				-- A poll may have met its ban at a redirect. Unless the site has just reopened, only the next poll can tell.
				UPDATE feeds SET state = CASE WHEN last_success_at = last_attempt_at THEN 'ok' ELSE 'pending' END, rule = '', detail = ''
				FROM verdicts WHERE id = feed AND line = '' AND rule = 'B3' AND (last_success_at = last_attempt_at OR EXISTS (TABLE turned))
			), reported AS (
				INSERT INTO refresh_steps (refresh_id, task_id, kind, url, outcome, rule, detail, done_at)
				SELECT s.refresh_id, t.id, t.kind, b.url, 'not_sent', 'B3', b.detail, @now
				FROM banned b JOIN tasks t ON t.feed_id = b.id JOIN refresh_steps s ON s.task_id = @task AND s.done_at IS NULL
				ON CONFLICT DO NOTHING
			)
			SELECT log_card(slug, 'edited') FROM turned`, args)
		if err != nil {
			return err
		}
		return FinishTask(ctx, tx, task, result)
	})
}
