package store

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"time"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// dueInSelection is the condition for task t to be due within a crawl.Selection. Its arguments come from selectionArgs.
const dueInSelection = `t.due_at <= @now
	AND (@outlets::bigint[] IS NULL OR t.outlet_id = ANY(@outlets))
	AND (t.urgent_since IS NOT NULL OR (
		(NOT @only_urgent OR t.kind = ANY(@also_kinds))
		AND (t.due_at <= coalesce(@due_by, @now) OR (t.done_at IS NULL AND t.held_by = ''))))`

// notPaused is the condition for an editor to have paused neither the outlet nor the feed of task t.
const notPaused = `NOT EXISTS (SELECT FROM outlets WHERE id = t.outlet_id AND paused)
	AND NOT EXISTS (SELECT FROM feeds WHERE id = t.feed_id AND paused)`

// notWaiting is the condition for the delay that ParkTask gave task t to be over.
const notWaiting = `coalesce(t.waits_until, 'epoch') <= now()`

// selectionArgs returns the arguments of dueInSelection, with those of the rest of the statement.
func selectionArgs(db pg.Reader, selection crawl.Selection, rest pg.Args) pg.Args {
	args := pg.Args{
		"now": db.Now(), "outlets": selection.Outlets, "due_by": pg.NullTime(selection.DueBy),
		"only_urgent": selection.Urgent, "also_kinds": pg.NotNull(selection.Also),
	}
	maps.Copy(args, rest)
	return args
}

// CountDue returns how many selected tasks are due, whoever is working on them.
func CountDue(ctx context.Context, db pg.Reader, selection crawl.Selection) (int, error) {
	return pg.One[int](ctx, db, `SELECT count(*) FROM tasks t WHERE `+dueInSelection+` AND `+notPaused,
		selectionArgs(db, selection, nil))
}

// AnyUrgent reports whether a refresh is waiting on any task. It costs far less than a search for due work.
func AnyUrgent(ctx context.Context, db pg.Reader) (bool, error) {
	return pg.One[bool](ctx, db, `SELECT EXISTS (SELECT FROM tasks WHERE urgent_since IS NOT NULL)`, nil)
}

// finishTask is the end of a statement that starts with WITH. Its arguments come from finishArgs.
const finishTask = `answered AS (
		UPDATE refresh_steps SET outcome = @outcome, rule = @rule, detail = @detail, new_articles = @new_articles,
			moved_to = @new_address, done_at = @now
		WHERE (SELECT @urgent_since::timestamptz IS NOT NULL) AND task_id = @task AND done_at IS NULL
	)
	UPDATE tasks SET
		due_at = CASE WHEN urgent_since IS DISTINCT FROM @urgent_since THEN coalesce(urgent_since, @next_at) ELSE @next_at END,
		urgent_since = nullif(urgent_since, @urgent_since),
		done_at = CASE @outcome WHEN 'not_sent' THEN done_at ELSE @now END,
		held_by = @rule, period_ns = @period_ns, attempts = @attempts, trail = @trail, waits_until = NULL
	WHERE id = @task`

// finishArgs returns the arguments of finishTask, with those of the rest of the statement.
func finishArgs(db pg.Reader, task crawl.Task, result crawl.Result, rest pg.Args) pg.Args {
	args := pg.Args{
		"task": task.ID, "urgent_since": pg.NullTime(task.UrgentSince), "now": db.Now(),
		"outcome": result.Outcome, "rule": result.Rule, "detail": result.Detail, "new_articles": result.NewArticles,
		"next_at": pg.NullTime(result.NextAt), "period_ns": int64(result.Period),
		"attempts": result.Attempts, "trail": trailJSON(result.Trail), "new_address": "",
	}
	maps.Copy(args, rest)
	return args
}

// FinishTask schedules a task's next run and answers the refreshes that were waiting on it.
// A refresh that came after the task was picked up stays open, and keeps the task due.
func FinishTask(ctx context.Context, db pg.Writer, task crawl.Task, result crawl.Result) error {
	if err := pg.Exec(ctx, pg.Frequent(db), `WITH `+finishTask, finishArgs(db, task, result, nil)); err != nil {
		return fmt.Errorf("finish the %s task of %s: %w", task.Kind, task.Outlet.Slug, err)
	}
	return nil
}

// ParkTask keeps a task due, but out of reach for delay, and stores the redirect to resume at.
func ParkTask(ctx context.Context, db pg.Writer, task crawl.Task, trail crawl.Trail, delay time.Duration) error {
	return pg.Exec(ctx, db, `UPDATE tasks SET trail = @trail, waits_until = now() + @delay::interval WHERE id = @task`,
		pg.Args{"task": task.ID, "trail": trailJSON(trail), "delay": delay})
}

// PostponeSite puts off a site's routine work that is due, or only its pages.
func PostponeSite(ctx context.Context, db pg.Writer, site string, scope press.Scope, rule press.Rule, until time.Time) error {
	return pg.Exec(ctx, db, `
		UPDATE tasks SET due_at = @until, held_by = @rule, period_ns = 0
		WHERE site = @site AND due_at <= @now AND urgent_since IS NULL AND (@scope = 'site' OR kind = ANY(@page_kinds))`,
		pg.Args{"site": site, "scope": scope, "rule": rule, "until": until, "now": db.Now(), "page_kinds": press.PageKinds})
}

// Reschedule applies a changed interval to the tasks that were scheduled under another.
func Reschedule(ctx context.Context, db pg.Writer, kinds []press.Kind, period time.Duration) error {
	return pg.Exec(ctx, db, `
		UPDATE tasks SET due_at = done_at + @period::interval, period_ns = @period_ns
		WHERE kind = ANY(@kinds) AND period_ns NOT IN (0, @period_ns) AND urgent_since IS NULL AND done_at IS NOT NULL
			AND NOT EXISTS (SELECT FROM feeds WHERE id = feed_id AND interval_ns BETWEEN 1 AND @period_ns)`,
		pg.Args{"kinds": kinds, "period_ns": int64(period), "period": period})
}

// Reconsider makes due the work that a rule held back on a domain, or everywhere if domain is "".
// That work was due when it was held, so nothing is read early; and the gate judges it again.
func Reconsider(ctx context.Context, db pg.Writer, domain string, rule press.Rule) error {
	err := pg.Exec(ctx, db, `
		UPDATE tasks t SET due_at = @now, period_ns = 0 FROM outlets o
		WHERE o.id = t.outlet_id AND t.held_by = @rule AND t.due_at > @now
			AND (@domain = '' OR covers(@domain, t.site) OR covers(t.site, @domain) OR covers(@domain, o.host))`,
		pg.Args{"domain": domain, "rule": rule, "now": db.Now()})
	if err != nil {
		return err
	}
	return requeuePreviews(ctx, db, domain, rule)
}

// Schedule makes an outlet's task of a kind due, for an address that is new to it.
func Schedule(ctx context.Context, db pg.Writer, outletID int64, kind press.Kind, address string) error {
	return pg.Exec(ctx, db, `
		INSERT INTO tasks (outlet_id, kind, site, due_at) VALUES (@outlet, @kind, @site, @now)
		ON CONFLICT (outlet_id, kind) WHERE feed_id IS NULL AND article_id IS NULL
		DO UPDATE SET (site, due_at, done_at, period_ns, attempts, held_by, trail) = (@site, @now, NULL, 0, 0, '', NULL)`,
		pg.Args{"outlet": outletID, "kind": kind, "site": press.SiteOf(address), "now": db.Now()})
}

// trailJSON encodes a trail, and gives NULL for one without a redirect.
func trailJSON(trail crawl.Trail) []byte {
	if len(trail.Hops) == 0 {
		return nil
	}
	encoded, _ := json.Marshal(trail) // strings and a boolean cannot fail
	return encoded
}
