package store

import (
	"context"
	"fmt"

	"github.com/uptrace/bun"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

type refreshRow struct {
	bun.BaseModel `bun:"table:refreshes"`

	ID int64 `bun:",pk"`
}

// RequestRefreshes makes the tasks of some kinds urgent for each outlet, and returns the id of
// each outlet's refresh. If one is still open for the same part, it is returned and no other is made.
func RequestRefreshes(ctx context.Context, db pg.Writer, outlets []int64, part press.Part, author, reason string) ([]int64, error) {
	var ids []int64
	err := db.InTx(ctx, func(tx *pg.Tx) error {
		// Two clicks at once take turns here, so that the second finds the first's refresh.
		err := pg.Exec(ctx, tx, `SELECT FROM outlets WHERE id = ANY(@outlets) ORDER BY id FOR NO KEY UPDATE`,
			pg.Args{"outlets": outlets})
		if err != nil {
			return err
		}
		ids, err = pg.All[int64](ctx, tx, `
			WITH open AS (
				SELECT DISTINCT ON (outlet_id) r.id, outlet_id FROM refreshes r JOIN refresh_steps s ON s.refresh_id = r.id
				WHERE outlet_id = ANY(@outlets) AND part IN (@part, 'all') AND s.done_at IS NULL
			), created AS (
				INSERT INTO refreshes (outlet_id, part, author, reason, requested_at, reserved)
				SELECT id, @part, @author, @reason, @now, is_reserved(id)
				FROM (SELECT unnest(@outlets) AS id EXCEPT SELECT outlet_id FROM open) AS wanted
				RETURNING id, outlet_id
			), made_urgent AS (
				UPDATE tasks t SET urgent_since = @now, due_at = least(due_at, @now), attempts = 0 FROM created c
				WHERE t.outlet_id = c.outlet_id AND t.kind = ANY(@kinds)
					AND NOT EXISTS (SELECT FROM feeds WHERE id = t.feed_id AND paused)
				RETURNING c.id AS refresh_id, t.*
			), steps AS (
				INSERT INTO refresh_steps (refresh_id, task_id, kind, url)
				SELECT refresh_id, u.id, u.kind, coalesce(f.url, p.url, o.site_url)
				FROM made_urgent u JOIN outlets o ON o.id = u.outlet_id LEFT JOIN feeds f ON f.id = u.feed_id
					LEFT JOIN pages p ON p.outlet_id = u.outlet_id AND p.kind = u.kind
				ORDER BY u.id
			)
			SELECT id FROM created UNION ALL SELECT id FROM open`,
			pg.Args{"outlets": outlets, "part": part, "author": author, "reason": reason, "now": tx.Now(), "kinds": part.Kinds()})
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("request a refresh: %w", err)
	}
	return ids, nil
}

// AbandonRefreshes closes the steps that wait on an outlet or a feed that is now paused.
func AbandonRefreshes(ctx context.Context, db pg.Writer, outletID int64) error {
	return pg.Exec(ctx, db, `
		WITH no_longer_urgent AS (
			UPDATE tasks t SET urgent_since = NULL FROM outlets o
			WHERE o.id = @outlet AND t.outlet_id = @outlet AND urgent_since IS NOT NULL
				AND (o.paused OR EXISTS (SELECT FROM feeds WHERE id = t.feed_id AND paused))
			RETURNING t.id
		)
		UPDATE refresh_steps SET outcome = 'not_sent', detail = 'paused by an editor', done_at = @now
		WHERE task_id IN (TABLE no_longer_urgent) AND done_at IS NULL`,
		pg.Args{"outlet": outletID, "now": db.Now()})
}

// Refreshes returns refreshes with their progress, by outlet.
func Refreshes(ctx context.Context, db pg.Reader, ids []int64) ([]press.Refresh, error) {
	refreshes, err := pg.All[press.Refresh](ctx, db, `
		SELECT r.id, o.slug AS media, part AS only, requested_at,
			(SELECT CASE WHEN s.reserved > r.reserved THEN 'found' WHEN s.reserved < r.reserved THEN 'ended' END
			 FROM refresh_steps s WHERE refresh_id = r.id AND done_at IS NOT NULL ORDER BY done_at DESC, id DESC LIMIT 1) AS reservation,
			coalesce((SELECT json_agg(step ORDER BY id) FROM (
				SELECT s.*, ARRAY(
					SELECT DISTINCT key FROM facts WHERE outlet_id = r.outlet_id AND source = s.kind
						AND (first_seen_at BETWEEN requested_at AND s.done_at OR ended_at BETWEEN requested_at AND s.done_at)
					ORDER BY key) AS changed_facts
				FROM refresh_steps s WHERE refresh_id = r.id
			) AS step), '[]') AS steps
		FROM refreshes r JOIN outlets o ON o.id = r.outlet_id
		WHERE r.id = ANY(@ids) ORDER BY o.slug`,
		pg.Args{"ids": ids})
	for i := range refreshes {
		refreshes[i].Summarize()
	}
	return refreshes, err
}

// ExtendRefresh adds an outlet's task of a kind to the refreshes that are waiting on parent, which led to it.
func ExtendRefresh(ctx context.Context, db pg.Writer, parent crawl.Task, kind press.Kind, address string) error {
	if parent.UrgentSince.IsZero() {
		return nil
	}
	return pg.Exec(ctx, db, `
		WITH made_urgent AS (
			UPDATE tasks SET urgent_since = @urgent_since, due_at = least(due_at, @urgent_since)
			WHERE outlet_id = @outlet AND kind = @kind RETURNING id
		)
		INSERT INTO refresh_steps (refresh_id, task_id, kind, url)
		SELECT refresh_id, made_urgent.id, @kind, @url FROM refresh_steps, made_urgent WHERE task_id = @parent AND done_at IS NULL
		ON CONFLICT (refresh_id, task_id) DO UPDATE SET (url, outcome, rule, detail, done_at) = (@url, 'waiting', '', '', NULL)`,
		pg.Args{
			"parent": parent.ID, "outlet": parent.Outlet.ID, "kind": kind,
			"urgent_since": parent.UrgentSince, "url": address,
		})
}

// Refresh returns one refresh with its progress.
func Refresh(ctx context.Context, db pg.Reader, id int64) (press.Refresh, error) {
	refreshes, err := Refreshes(ctx, db, []int64{id})
	if err != nil {
		return press.Refresh{}, err
	}
	if len(refreshes) == 0 {
		return press.Refresh{}, press.NotFoundf("no refresh has the id %d", id)
	}
	return refreshes[0], nil
}

// LastRefresh returns an outlet's latest refresh, or the zero value if it has had none.
func LastRefresh(ctx context.Context, db pg.Reader, outletID int64) (press.Refresh, error) {
	var last refreshRow
	err := db.NewSelect().Model(&last).Where("outlet_id = ?", outletID).OrderExpr("id DESC").Limit(1).Scan(ctx)
	if err != nil {
		return pg.OrNone(press.Refresh{}, err)
	}
	return pg.OrNone(Refresh(ctx, db, last.ID))
}
