package store

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// selected is the condition for task t, of outlet o, to be due within a crawl.Selection.
// Its five parameters come from selectionArgs.
const selected = `t.due_at <= $1 AND NOT o.paused
	AND NOT EXISTS (SELECT FROM feeds WHERE id = t.feed_id AND paused)
	AND ($2::bigint[] IS NULL OR t.outlet_id = ANY($2))
	AND (t.urgent_since IS NOT NULL OR (
		(NOT $3 OR t.kind = ANY($4))
		AND (t.due_at <= coalesce($5, $1) OR (t.done_at IS NULL AND t.held_by = ''))))`

const notWaiting = `coalesce(t.waits_until, 'epoch') <= now()`

func selectionArgs(db pg.Reader, selection crawl.Selection, more ...any) []any {
	return append([]any{db.Now(), selection.Outlets, selection.Urgent, pg.NotNull(selection.Also), pg.NullTime(selection.DueBy)}, more...)
}

// NextTask returns the selected task that a site's pass should do next, or press.ErrNotFound:
// refreshes first, then policy files, feeds, the outlet's own pages, and the newest articles.
// On its way it ends the previews that a restore rules out.
func NextTask(ctx context.Context, db pg.Writer, site string, selection crawl.Selection) (crawl.Task, error) {
	for {
		task, err := firstTask(ctx, db, site, selection)
		if err != nil || task.Kind != press.KindPreview {
			return task, err
		}
		if withheld, err := withholdIfBeforeRestore(ctx, db, task); err != nil || !withheld {
			return task, err
		}
	}
}

func firstTask(ctx context.Context, db pg.Reader, site string, selection crawl.Selection) (crawl.Task, error) {
	return pg.One[crawl.Task](ctx, db, `
		SELECT t.id, t.kind, t.site, t.urgent_since, t.done_at, t.attempts, t.trail, t.article_id, a.first_seen_at, a.title,
			f.settled AS known_items, count(*) OVER () = 1 AS last,
			coalesce(f.url, a.link, (SELECT url FROM pages WHERE outlet_id = o.id AND kind = t.kind AND kind <> 'home'), o.site_url) AS url,
			json_build_object('ID', o.id, 'Slug', o.slug, 'Name', o.name, 'Named', o.named, 'SiteURL', o.site_url, 'SiteKnown', o.site_known,
				'Aliases', o.aliases) AS outlet,
			json_build_object('ID', f.id, 'URL', f.url, 'ETag', f.etag, 'LastModified', f.last_modified,
				'LastFullAt', f.last_full_at, 'MovedTo', f.moved_to, 'MovedCount', f.moved_count,
				'VouchedHost', f.vouched_host, 'Interval', f.interval_ns, 'Completes', f.completes, 'CatchUp', f.catch_up) AS feed,
			json_build_object('Image', a.image = '', 'Description', a.description = '') AS gaps
		-- OFFSET keeps the planner from starting with all that is due, which may be every site's work.
		FROM (SELECT * FROM tasks WHERE site = $6 OFFSET 0) AS t JOIN outlets o ON o.id = t.outlet_id
			LEFT JOIN feeds f ON f.id = t.feed_id LEFT JOIN articles a ON a.id = t.article_id
		WHERE `+selected+` AND `+notWaiting+`
		ORDER BY t.urgent_since IS NULL,
			CASE t.kind WHEN 'policy' THEN 0 WHEN 'feed' THEN 1 WHEN 'sitemap' THEN 1 WHEN 'home' THEN 2 WHEN 'preview' THEN 4 ELSE 3 END,
			t.trail IS NULL, a.listed_at DESC, t.id
		LIMIT 1`,
		selectionArgs(db, selection, site)...)
}

// CountDue returns how many selected tasks are due, whoever is working on them.
func CountDue(ctx context.Context, db pg.Reader, selection crawl.Selection) (int, error) {
	return pg.One[int](ctx, db, `SELECT count(*) FROM tasks t JOIN outlets o ON o.id = t.outlet_id WHERE `+selected,
		selectionArgs(db, selection)...)
}

// AnyUrgent reports whether a refresh is waiting on any task. It costs far less than a search for due work.
func AnyUrgent(ctx context.Context, db pg.Reader) (bool, error) {
	return pg.One[bool](ctx, db, `SELECT EXISTS (SELECT FROM tasks WHERE urgent_since IS NOT NULL)`)
}

// finishTask follows a WITH. Its eleven parameters come from finishArgs, and $3 is the time.
const finishTask = `answered AS (
		UPDATE refresh_steps SET outcome = $4, rule = $5, detail = $6, new_articles = $7, done_at = $3
		WHERE (SELECT $2::timestamptz IS NOT NULL) AND task_id = $1 AND done_at IS NULL
	)
	UPDATE tasks SET
		due_at = CASE WHEN urgent_since IS DISTINCT FROM $2 THEN coalesce(urgent_since, $8) ELSE $8 END,
		urgent_since = nullif(urgent_since, $2),
		done_at = CASE $4 WHEN 'not_sent' THEN done_at ELSE $3 END,
		held_by = $5, period_ns = $9, attempts = $10, trail = $11, waits_until = NULL
	WHERE id = $1`

func finishArgs(db pg.Reader, task crawl.Task, result crawl.Result, more ...any) []any {
	return append([]any{
		task.ID, pg.NullTime(task.UrgentSince), db.Now(), result.Outcome, result.Rule, result.Detail, result.NewArticles,
		pg.NullTime(result.NextAt), int64(result.Period), result.Attempts, trailJSON(result.Trail),
	}, more...)
}

// FinishTask schedules a task's next run and answers the refreshes that were waiting on it.
// A refresh that came after the task was picked up stays open, and keeps the task due.
func FinishTask(ctx context.Context, db pg.Writer, task crawl.Task, result crawl.Result) error {
	if err := pg.Exec(ctx, db, `WITH `+finishTask, finishArgs(db, task, result)...); err != nil {
		return fmt.Errorf("finish the %s task of %s: %w", task.Kind, task.Outlet.Slug, err)
	}
	return nil
}

// ParkTask keeps a task due, but out of reach for delay, and stores the redirect to resume at.
func ParkTask(ctx context.Context, db pg.Writer, task crawl.Task, trail crawl.Trail, delay time.Duration) error {
	return pg.Exec(ctx, db, `UPDATE tasks SET trail = $2, waits_until = now() + $3::interval WHERE id = $1`,
		task.ID, trailJSON(trail), delay)
}

// PostponeSite puts off a site's routine work that is due, or only its pages.
func PostponeSite(ctx context.Context, db pg.Writer, site string, scope press.Scope, rule press.Rule, until time.Time) error {
	return pg.Exec(ctx, db, `
		UPDATE tasks SET due_at = $4, held_by = $3, period_ns = 0
		WHERE site = $1 AND due_at <= $5 AND urgent_since IS NULL AND ($2 = 'site' OR kind = ANY($6))`,
		site, scope, rule, until, db.Now(), press.PageKinds)
}

// Reschedule applies a changed interval to the tasks that were scheduled under another.
func Reschedule(ctx context.Context, db pg.Writer, kinds []press.Kind, period time.Duration) error {
	return pg.Exec(ctx, db, `
		UPDATE tasks SET due_at = done_at + $3::interval, period_ns = $2
		WHERE kind = ANY($1) AND period_ns NOT IN (0, $2) AND urgent_since IS NULL AND done_at IS NOT NULL
			AND NOT EXISTS (SELECT FROM feeds WHERE id = feed_id AND interval_ns BETWEEN 1 AND $2)`,
		kinds, int64(period), period)
}

// Reconsider makes due the work that a rule held back on a domain, or everywhere if domain is "".
// That work was due when it was held, so nothing is read early; and the gate judges it again.
func Reconsider(ctx context.Context, db pg.Writer, domain string, rule press.Rule) error {
	err := pg.Exec(ctx, db, `
		UPDATE tasks t SET due_at = $3, period_ns = 0 FROM outlets o
		WHERE o.id = t.outlet_id AND t.held_by = $2 AND t.due_at > $3
			AND ($1 = '' OR covers($1, t.site) OR covers(t.site, $1) OR covers($1, o.host))`,
		domain, rule, db.Now())
	if err != nil {
		return err
	}
	return requeuePreviews(ctx, db, domain, rule)
}

// Schedule makes an outlet's task of a kind due, for an address that is new to it.
func Schedule(ctx context.Context, db pg.Writer, outletID int64, kind press.Kind, address string) error {
	return pg.Exec(ctx, db, `
		INSERT INTO tasks (outlet_id, kind, site, due_at) VALUES ($1, $2, $3, $4)
		ON CONFLICT (outlet_id, kind) WHERE feed_id IS NULL AND article_id IS NULL
		DO UPDATE SET (site, due_at, done_at, period_ns, attempts, held_by, trail) = ($3, $4, NULL, 0, 0, '', NULL)`,
		outletID, kind, press.SiteOf(address), db.Now())
}

func trailJSON(trail crawl.Trail) []byte {
	if len(trail.Hops) == 0 {
		return nil
	}
	encoded, _ := json.Marshal(trail) // strings and a boolean cannot fail
	return encoded
}
