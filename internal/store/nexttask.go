package store

import (
	"context"
	"time"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// taskRow is a task with what its run needs to know of its outlet, and of its feed or article.
type taskRow struct {
	crawl.Task

	OutletID            int64
	Slug, Name, SiteURL string
	Named, SiteKnown    bool
	Aliases             []string `bun:",array"`

	FeedID               int64
	FeedURL, FeedTitle   string
	LastModified         string
	ETag                 string `bun:"etag"`
	LastFullAt           time.Time
	NewestItemAt         time.Time
	MovedTo, VouchedHost string
	MovedCount           int
	Interval             time.Duration `bun:"interval_ns"`
	Completes            bool
	CatchUp              *crawl.CatchUp

	LacksImage, LacksDescription bool
}

func (r taskRow) task() crawl.Task {
	task := r.Task
	task.Outlet = press.Outlet{
		ID: r.OutletID, Slug: r.Slug, Name: r.Name, Named: r.Named,
		SiteURL: r.SiteURL, SiteKnown: r.SiteKnown, Aliases: r.Aliases,
	}
	task.Feed = crawl.Feed{
		ID: r.FeedID, URL: r.FeedURL, Title: r.FeedTitle, ETag: r.ETag, LastModified: r.LastModified, LastFullAt: r.LastFullAt,
		MovedTo: r.MovedTo, MovedCount: r.MovedCount, VouchedHost: r.VouchedHost,
		Interval: r.Interval, Completes: r.Completes, NewestItemAt: r.NewestItemAt, CatchUp: r.CatchUp,
	}
	task.Gaps = crawl.Gaps{Image: r.LacksImage, Description: r.LacksDescription}
	return task
}

// beforeRestore is the condition for article a to date from before a restore. An undated article
// may be of any age if the first poll of its feed after the restore listed it.
const beforeRestore = `EXISTS (
	SELECT FROM restores r
	WHERE a.listed_at <= r.at OR (a.published_at IS NULL
		AND a.first_seen_at <= coalesce((SELECT first_success_at FROM feeds WHERE id = a.feed_id), 'infinity')))`

// NextTask returns the selected task that a site's pass should do next, or press.ErrNotFound:
// refreshes first, then policy files, feeds, the outlet's own pages, and the newest articles.
func NextTask(ctx context.Context, db pg.Reader, site string, selection crawl.Selection) (crawl.Task, error) {
	// OFFSET 0 keeps a subquery from being merged into the join. The plan must then start from the
	// site's tasks and look up the rest by key, where it might start from every selected outlet.
	row, err := pg.One[taskRow](ctx, pg.Frequent(db), `
		SELECT t.id, t.kind, t.site, t.urgent_since, t.done_at, t.attempts, t.trail, count(*) OVER () = 1 AS last,
			coalesce(f.url, a.link,
				(SELECT url FROM pages WHERE outlet_id = o.id AND kind = t.kind AND kind <> 'home'),
				o.site_url) AS url,
			t.outlet_id, o.slug, o.name, o.named, o.site_url, o.site_known, o.aliases::text,
			t.feed_id, f.url AS feed_url, f.title AS feed_title, f.etag, f.last_modified, f.last_full_at, f.moved_to, f.moved_count,
			f.vouched_host, f.interval_ns, f.completes, f.newest_item_at, f.catch_up, f.settled AS known_items,
			t.article_id, a.first_seen_at, a.title, a.image = '' AS lacks_image, a.description = '' AS lacks_description,
			`+beforeRestore+` AS before_restore
		FROM (SELECT * FROM tasks WHERE site = (SELECT @site::text) OFFSET 0) AS t
			CROSS JOIN LATERAL (SELECT * FROM outlets WHERE id = t.outlet_id OFFSET 0) AS o
			LEFT JOIN LATERAL (SELECT * FROM feeds WHERE id = t.feed_id OFFSET 0) AS f ON true
			LEFT JOIN LATERAL (SELECT * FROM articles WHERE id = t.article_id OFFSET 0) AS a ON true
		WHERE `+dueInSelection+` AND `+notWaiting+` AND NOT o.paused AND f.paused IS NOT TRUE
		ORDER BY t.urgent_since IS NULL,
			CASE t.kind WHEN 'policy' THEN 0 WHEN 'feed' THEN 1 WHEN 'sitemap' THEN 1 WHEN 'home' THEN 2 WHEN 'preview' THEN 4 ELSE 3 END,
			t.trail IS NULL, a.listed_at DESC, t.id
		LIMIT 1`,
		selectionArgs(db, selection, pg.Args{"site": site}))
	return row.task(), err
}
