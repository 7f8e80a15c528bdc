package carddb

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/pg"
	"github.com/kiosque/kiosque/internal/text"
)

type pageRow struct {
	bun.BaseModel `bun:"table:pages"`

	OutletID  int64      `bun:",pk"`
	Kind      press.Kind `bun:",pk"`
	URL       string
	Given     bool   // by an editor, so that the bot never replaces it
	Broken    bool   // URL does not lead to the page
	LinkedURL string // where the home page last linked, in case URL breaks
}

type rawPageRow struct {
	bun.BaseModel `bun:"table:raw_pages"`
}

// HomeNeeded reports whether an outlet lacks something that its home page's links could give (R4).
func HomeNeeded(ctx context.Context, db pg.Reader, outletID int64) (bool, error) {
	return pg.One[bool](ctx, db, `
		SELECT (SELECT count(*) FROM pages WHERE outlet_id = @outlet AND kind NOT IN ('home', 'offers') AND (given OR NOT broken)) < @pages
			OR NOT EXISTS (SELECT FROM feeds WHERE outlet_id = @outlet)`,
		pg.Args{"outlet": outletID, "pages": len(press.OwnPages)})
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
	siteURL, err := pg.OrNone(pg.One[string](ctx, tx, `
		SELECT site_url FROM outlets WHERE id = @outlet FOR NO KEY UPDATE`, pg.Args{"outlet": task.Outlet.ID}))
	return err == nil && press.SameSite(siteURL, task.Outlet.SiteURL), err
}

// adoptFeeds gives feeds to an outlet that has none, unless an editor removed them or is to choose them.
func adoptFeeds(ctx context.Context, tx *pg.Tx, task crawl.Task, feeds []press.FeedDraft) error {
	if byEditor, err := OfferFeeds(ctx, tx, task.Outlet.ID, feeds); err != nil || byEditor {
		return err
	}
	hasFeeds, err := pg.One[bool](ctx, tx, `
		SELECT EXISTS (SELECT FROM feeds WHERE outlet_id = @outlet AND kind = 'feed') OR EXISTS (
			SELECT FROM articles a WHERE outlet_id = @outlet AND NOT EXISTS (SELECT FROM feeds WHERE id = a.feed_id))`,
		pg.Args{"outlet": task.Outlet.ID})
	if err != nil || hasFeeds {
		return err
	}
	for _, feed := range feeds {
		if _, err := store.AddFeed(ctx, tx, task.Outlet.ID, feed); err != nil {
			return err
		}
	}
	return nil
}

// notePageLink records where a home page links for one of the outlet's pages.
func notePageLink(ctx context.Context, tx *pg.Tx, home crawl.Task, kind press.Kind, address string) error {
	if address == "" {
		return nil
	}
	// A new row starts broken, so that adoptPageLink gives it the address and schedules it.
	row := pageRow{OutletID: home.Outlet.ID, Kind: kind, Broken: true, LinkedURL: address}
	_, err := tx.NewInsert().Model(&row).On("CONFLICT (outlet_id, kind) DO UPDATE").Set("linked_url = excluded.linked_url").Exec(ctx)
	if err != nil {
		return err
	}
	_, err = adoptPageLink(ctx, tx, home, kind)
	return err
}

// adoptPageLink replaces a missing or broken address with the home page's link, if that is another.
// An address that works is kept, or its page would be read twice in one interval.
func adoptPageLink(ctx context.Context, tx *pg.Tx, cause crawl.Task, kind press.Kind) (bool, error) {
	address, err := pg.OrNone(pg.One[string](ctx, tx, `
		UPDATE pages SET (url, broken, state, rule, detail) = (linked_url, false, 'not_checked', '', '')
		WHERE outlet_id = @outlet AND kind = @kind AND broken AND NOT given AND linked_url NOT IN ('', url)
		RETURNING url`, pg.Args{"outlet": cause.Outlet.ID, "kind": kind}))
	if err != nil || address == "" {
		return false, err
	}
	if err := store.Schedule(ctx, tx, cause.Outlet.ID, kind, address); err != nil {
		return false, err
	}
	return true, store.ExtendRefresh(ctx, tx, cause, kind, address)
}

// SetPage stores the address that an editor gives for a page. With "", the bot looks for it again.
func SetPage(ctx context.Context, tx *pg.Tx, outletID int64, kind press.Kind, address string) error {
	if address == "" {
		return dropPage(ctx, tx, outletID, kind)
	}
	row := pageRow{OutletID: outletID, Kind: kind, URL: address, Given: true}
	kept, err := pg.Touched(tx.NewUpdate().Model(&row).Column("given").WherePK().Where("url = ?", address).Exec(ctx))
	if err != nil || kept == 1 {
		return err
	}
	// The old page's facts go too, since the editor may be changing the address because they are wrong.
	if err := dropPage(ctx, tx, outletID, kind); err != nil {
		return err
	}
	if _, err := tx.NewInsert().Model(&row).Exec(ctx); err != nil {
		return err
	}
	return store.Schedule(ctx, tx, outletID, kind, address)
}

// dropPage deletes a page with its task, and moves its facts into history.
func dropPage(ctx context.Context, db pg.Writer, outletID int64, kind press.Kind) error {
	return pg.Exec(ctx, db, `
		WITH unscheduled AS (DELETE FROM tasks WHERE outlet_id = @outlet AND kind = @kind),
		ended AS (UPDATE facts SET ended_at = @now WHERE outlet_id = @outlet AND source = @kind AND ended_at IS NULL)
		DELETE FROM pages WHERE outlet_id = @outlet AND kind = @kind`,
		pg.Args{"outlet": outletID, "kind": kind, "now": db.Now()})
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
		// A page that was dropped or given another address during the visit stays so.
		err := pg.Exec(ctx, tx, `
			INSERT INTO pages (outlet_id, kind, url, state, rule, detail, checked_at)
			SELECT id, @kind, @url, @state, @rule, @detail, @now FROM outlets WHERE id = @outlet AND @state <> ''
				AND (@kind = 'home' OR EXISTS (SELECT FROM pages WHERE outlet_id = @outlet AND kind = @kind))
			ON CONFLICT (outlet_id, kind) DO UPDATE
			SET (url, state, rule, detail, checked_at, broken) = (@url, @state, @rule, @detail, @now, pages.broken AND @state <> 'ok')
			WHERE pages.url = @url OR @kind = 'home'`,
			pg.Args{
				"outlet": task.Outlet.ID, "kind": task.Kind, "url": task.URL,
				"state": state, "rule": result.Rule, "detail": result.Detail, "now": tx.Now(),
			})
		if err != nil {
			return err
		}
		return store.FinishTask(ctx, tx, task, result)
	})
}

// SaveBrokenPage records that an address no longer leads to its page, whose facts stay. If the home
// page has given no other address, the home page is read again, once interval has passed since its last reading.
func SaveBrokenPage(ctx context.Context, db pg.Writer, task crawl.Task, result crawl.Result, interval time.Duration) error {
	return db.InTx(ctx, func(tx *pg.Tx) error {
		row := pageRow{OutletID: task.Outlet.ID, Kind: task.Kind, Broken: true}
		broken, err := pg.Touched(tx.NewUpdate().Model(&row).Column("broken").WherePK().Where("url = ? AND NOT given", task.URL).Exec(ctx))
		if err != nil {
			return err
		}
		// With a new address the task stays due, and any refresh open.
		if adopted, err := adoptPageLink(ctx, tx, task, task.Kind); err != nil || adopted {
			return err
		}
		woken, err := pg.Count(ctx, tx, `
			UPDATE tasks SET due_at = least(due_at, greatest(@now, done_at + @interval::interval)), held_by = '', done_at = NULL
			WHERE outlet_id = @outlet AND kind = 'home' AND held_by = 'R4' AND @broken`,
			pg.Args{"outlet": task.Outlet.ID, "broken": broken == 1, "now": tx.Now(), "interval": interval})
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
	var page crawl.RawPage
	err := db.NewSelect().Model((*rawPageRow)(nil)).
		Column("url", "content_type", "body", "read_at").
		Where("identity = ?", text.Identity(address)).
		Where("read_at > ?", since).
		Scan(ctx, &page)
	return page, pg.NotFoundf(err, "no copy of that page is kept")
}

// SavePageFacts stores a page that was read, with its facts, and finishes its task. Nothing is
// stored if the outlet was excluded, or the page's address changed, in the meantime.
func SavePageFacts(ctx context.Context, db pg.Writer, task crawl.Task, page crawl.RawPage, reading press.PageReading, result crawl.Result) error {
	err := db.InTx(ctx, func(tx *pg.Tx) error {
		if _, err := store.LockOutlet(ctx, tx, task.Outlet.ID); err != nil {
			return err
		}
		wanted, err := pg.Count(ctx, tx, `
			INSERT INTO raw_pages (identity, url, content_type, body, read_at)
			SELECT @identity, @final_url, @content_type, @body, @read_at FROM pages
			WHERE outlet_id = @outlet AND kind = @kind AND url = @url AND `+store.NotBarred("@places")+`
			ON CONFLICT (identity) DO UPDATE SET (url, content_type, body, read_at) = (@final_url, @content_type, @body, @read_at)`,
			pg.Args{
				"outlet": task.Outlet.ID, "kind": task.Kind, "url": task.URL, "identity": text.Identity(task.URL),
				"final_url": page.URL, "content_type": text.Clean(page.ContentType), "body": pg.NotNull(page.Body), "read_at": page.ReadAt,
				"places": store.PlacesOf(page.URL, task.Outlet.SiteURL),
			})
		if err != nil || wanted == 0 {
			return errors.Join(err, store.FinishTask(ctx, tx, task, result))
		}
		if err := saveReading(ctx, tx, task.Outlet.ID, task.Kind, reading, page.ReadAt); err != nil {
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
	var page press.Page
	err := db.NewSelect().Model(&pageRow{OutletID: outletID, Kind: press.KindOffers}).
		Column("url", "state", "rule", "detail", "checked_at").
		WherePK().
		Scan(ctx, &page)
	return pg.OrNone(page, err)
}
