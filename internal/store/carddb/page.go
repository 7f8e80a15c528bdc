package carddb

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/pg"
	"github.com/kiosque/kiosque/internal/text"
)

// HomeNeeded reports whether an outlet lacks something that its home page's links could give (R4).
func HomeNeeded(ctx context.Context, db pg.Reader, outletID int64) (bool, error) {
	return pg.One[bool](ctx, db, `
		SELECT (SELECT count(*) FROM pages WHERE outlet_id = $1 AND kind NOT IN ('home', 'offers') AND (given OR NOT broken)) < 3
			OR NOT EXISTS (SELECT FROM feeds WHERE outlet_id = $1)`, outletID)
}

// SaveHome stores what a home page gave: a name, the addresses of the outlet's own pages, and
// feeds if this is the first reading and the outlet has none.
func SaveHome(ctx context.Context, db pg.Writer, task crawl.Task, home crawl.Home, result crawl.Result) error {
	err := db.InTx(ctx, func(tx *pg.Tx) error {
		if current, err := lockHome(ctx, tx, task); err != nil || !current {
			return err
		}
		if err := store.Learn(ctx, tx, task.Outlet, home.Name, ""); err != nil {
			return err
		}
		if err := adoptFeeds(ctx, tx, task, home.Feeds); err != nil {
			return err
		}
		for _, kind := range press.OwnPages {
			if err := notePageLink(ctx, tx, task, kind, home.Links[kind]); err != nil {
				return err
			}
		}
		if err := SavePage(ctx, tx, task, press.PageRead, result); err != nil || home.SiteURL == "" {
			return err
		}
		return store.Relocate(ctx, tx, task.Outlet.Slug, home.SiteURL)
	})
	if err != nil {
		return fmt.Errorf("save the home page of %s: %w", task.Outlet.Slug, err)
	}
	return nil
}

// lockHome locks a task's outlet, and reports false if it is gone or has left the site that was
// read. The task is then left unfinished, since it is due for the new site.
func lockHome(ctx context.Context, tx *pg.Tx, task crawl.Task) (bool, error) {
	siteURL, err := pg.OrNone(pg.One[string](ctx, tx, `SELECT site_url FROM outlets WHERE id = $1 FOR NO KEY UPDATE`, task.Outlet.ID))
	return err == nil && press.SameSite(siteURL, task.Outlet.SiteURL), err
}

// adoptFeeds gives feeds to an outlet that has none, unless that is an editor's doing.
func adoptFeeds(ctx context.Context, db pg.Writer, task crawl.Task, feeds []press.FeedDraft) error {
	if offered, err := offerFeeds(ctx, db, task.Outlet.ID, feeds); err != nil || offered {
		return err
	}
	hasFeeds, err := pg.One[bool](ctx, db, `
		SELECT EXISTS (SELECT FROM feeds WHERE outlet_id = $1 AND kind = 'feed') OR EXISTS (
			SELECT FROM articles a WHERE outlet_id = $1 AND NOT EXISTS (SELECT FROM feeds WHERE id = a.feed_id))`, task.Outlet.ID)
	for i := 0; err == nil && !hasFeeds && i < len(feeds); i++ {
		_, err = store.AddFeed(ctx, db, task.Outlet.ID, feeds[i])
	}
	return err
}

// notePageLink records where a home page links for one of the outlet's pages.
func notePageLink(ctx context.Context, db pg.Writer, home crawl.Task, kind press.Kind, address string) error {
	if address == "" {
		return nil
	}
	err := pg.Exec(ctx, db, `
		INSERT INTO pages (outlet_id, kind, url, broken, linked_url) VALUES ($1, $2, '', true, $3)
		ON CONFLICT (outlet_id, kind) DO UPDATE SET linked_url = $3`, home.Outlet.ID, kind, address)
	if err == nil {
		_, err = adoptPageLink(ctx, db, home, kind)
	}
	return err
}

// adoptPageLink replaces a missing or broken address with the home page's link, if that is another.
// An address that works is kept, or its page would be read twice in one interval.
func adoptPageLink(ctx context.Context, db pg.Writer, cause crawl.Task, kind press.Kind) (bool, error) {
	address, err := pg.OrNone(pg.One[string](ctx, db, `
		UPDATE pages SET (url, broken, state, rule, detail) = (linked_url, false, 'not_checked', '', '')
		WHERE outlet_id = $1 AND kind = $2 AND broken AND NOT given AND linked_url NOT IN ('', url)
		RETURNING url`, cause.Outlet.ID, kind))
	if err != nil || address == "" {
		return false, err
	}
	if err := store.Schedule(ctx, db, cause.Outlet.ID, kind, address); err != nil {
		return false, err
	}
	return true, store.ExtendRefresh(ctx, db, cause, kind, address)
}

// SetPage stores the address that an editor gives for a page. With "", the bot looks for it again.
func SetPage(ctx context.Context, db pg.Writer, outletID int64, kind press.Kind, address string) error {
	if address == "" {
		return pg.Exec(ctx, db, `
			WITH unscheduled AS (DELETE FROM tasks WHERE outlet_id = $1 AND kind = $2),
			ended AS (UPDATE facts SET ended_at = $3 WHERE outlet_id = $1 AND source = $2 AND ended_at IS NULL)
			DELETE FROM pages WHERE outlet_id = $1 AND kind = $2`, outletID, kind, db.Now())
	}
	kept, err := pg.Count(ctx, db, `UPDATE pages SET given = true WHERE outlet_id = $1 AND kind = $2 AND url = $3`, outletID, kind, address)
	if err != nil || kept == 1 {
		return err
	}
	// What the page at the old address said was perhaps the very reason for the change.
	if err := SetPage(ctx, db, outletID, kind, ""); err != nil {
		return err
	}
	if err := pg.Exec(ctx, db, `INSERT INTO pages (outlet_id, kind, url, given) VALUES ($1, $2, $3, true)`, outletID, kind, address); err != nil {
		return err
	}
	return store.Schedule(ctx, db, outletID, kind, address)
}

// SavePage records how the visit of a page ended, and finishes its task. With no state, the
// visit is only put off and the page stays as it was.
func SavePage(ctx context.Context, db pg.Writer, task crawl.Task, state press.PageState, result crawl.Result) error {
	return db.InTx(ctx, func(tx *pg.Tx) error {
		if task.Kind == press.KindHome {
			if current, err := lockHome(ctx, tx, task); err != nil || !current {
				return err
			}
		}
		err := pg.Exec(ctx, tx, `
			INSERT INTO pages (outlet_id, kind, url, state, rule, detail, checked_at)
			SELECT id, $2, $3, $4, $5, $6, $7 FROM outlets WHERE id = $1 AND $4 <> ''
				AND ($2 = 'home' OR EXISTS (SELECT FROM pages WHERE outlet_id = $1 AND kind = $2)) -- or else it was dropped meanwhile
			ON CONFLICT (outlet_id, kind) DO UPDATE
			SET (url, state, rule, detail, checked_at, broken) = ($3, $4, $5, $6, $7, pages.broken AND $4 <> 'ok')
			WHERE pages.url = $3 OR $2 = 'home'`,
			task.Outlet.ID, task.Kind, task.URL, state, result.Rule, result.Detail, tx.Now())
		if err != nil {
			return err
		}
		return store.FinishTask(ctx, tx, task, result)
	})
}

// SaveBrokenPage records that an address no longer leads to its page. Unless the home page has
// given another, it is read for one as soon as interval has passed since it last was. The page's facts stay.
func SaveBrokenPage(ctx context.Context, db pg.Writer, task crawl.Task, result crawl.Result, interval time.Duration) error {
	return db.InTx(ctx, func(tx *pg.Tx) error {
		broken, err := pg.Count(ctx, tx, `UPDATE pages SET broken = true WHERE outlet_id = $1 AND kind = $2 AND url = $3 AND NOT given`,
			task.Outlet.ID, task.Kind, task.URL)
		if err != nil {
			return err
		}
		// With a new address the task stays due, and any refresh open.
		if adopted, err := adoptPageLink(ctx, tx, task, task.Kind); err != nil || adopted {
			return err
		}
		woken, err := pg.Count(ctx, tx, `
			UPDATE tasks SET due_at = least(due_at, greatest($3, done_at + $4::interval)), held_by = '', done_at = NULL
			WHERE outlet_id = $1 AND kind = 'home' AND held_by = 'R4' AND $2`, task.Outlet.ID, broken == 1, tx.Now(), interval)
		if err == nil && woken == 1 {
			err = store.ExtendRefresh(ctx, tx, task, press.KindHome, task.Outlet.SiteURL)
		}
		if err != nil {
			return err
		}
		return SavePage(ctx, tx, task, press.PageFailed, result)
	})
}

// RawPage returns our copy of the page at an address, if it was read after since.
func RawPage(ctx context.Context, db pg.Reader, address string, since time.Time) (crawl.RawPage, error) {
	page, err := pg.One[crawl.RawPage](ctx, db, `SELECT url, content_type, body, read_at FROM raw_pages WHERE identity = $1 AND read_at > $2`,
		text.Identity(address), since)
	return page, pg.NotFoundf(err, "no copy of that page is kept")
}

// SavePageFacts stores a page that was read, with its facts, and finishes its task. Nothing is
// stored if the outlet was excluded, or the page's address changed, in the meantime.
func SavePageFacts(ctx context.Context, db pg.Writer, task crawl.Task, page crawl.RawPage, facts []press.Observation, result crawl.Result) error {
	err := db.InTx(ctx, func(tx *pg.Tx) error {
		if _, err := store.LockOutlet(ctx, tx, task.Outlet.ID); err != nil {
			return err
		}
		wanted, err := pg.Count(ctx, tx, `
			INSERT INTO raw_pages SELECT $4, $5, $6, $7, $8 FROM pages
			WHERE outlet_id = $1 AND kind = $2 AND url = $3 AND `+store.NotBarred("$9")+`
			ON CONFLICT (identity) DO UPDATE SET (url, content_type, body, read_at) = ($5, $6, $7, $8)`,
			task.Outlet.ID, task.Kind, task.URL, text.Identity(task.URL), page.URL, text.Clean(page.ContentType), pg.NotNull(page.Body), page.ReadAt,
			store.PlacesOf(page.URL, task.Outlet.SiteURL))
		if err != nil || wanted == 0 {
			return errors.Join(err, store.FinishTask(ctx, tx, task, result))
		}
		if err := ReplaceFacts(ctx, tx, task.Outlet.ID, press.OriginPage, string(task.Kind), facts, page.ReadAt); err != nil {
			return err
		}
		return SavePage(ctx, tx, task, press.PageRead, result)
	})
	if err != nil {
		return fmt.Errorf("save the %s page of %s: %w", task.Kind, task.Outlet.Slug, err)
	}
	return nil
}

// OffersPage returns the page that an outlet's offers are read from, which no card shows. It is zero if they are not read.
func OffersPage(ctx context.Context, db pg.Reader, outletID int64) (press.Page, error) {
	return pg.OrNone(pg.One[press.Page](ctx, db, `SELECT url, state, rule, detail, checked_at FROM pages WHERE outlet_id = $1 AND kind = 'offers'`, outletID))
}
