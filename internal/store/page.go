package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/text"
)

// HomeNeeded reports whether an outlet lacks something that its home page's links could give (R4).
func (s *Store) HomeNeeded(ctx context.Context, outletID int64) (bool, error) {
	return one[bool](ctx, s, `
		SELECT (SELECT count(*) FROM pages WHERE outlet_id = $1 AND kind NOT IN ('home', 'offers') AND (given OR NOT broken)) < 3
			OR NOT EXISTS (SELECT FROM feeds WHERE outlet_id = $1)`, outletID)
}

// SaveHome stores what a home page gave: a name, the addresses of the outlet's own pages, and
// feeds if this is the first reading and the outlet has none.
func (s *Store) SaveHome(ctx context.Context, task press.Task, home press.Home, result press.Result) error {
	err := s.InTx(ctx, func(tx *Store) error {
		if current, err := tx.lockHome(ctx, task); err != nil || !current {
			return err
		}
		if err := tx.learn(ctx, task.Outlet, home.Name, ""); err != nil {
			return err
		}
		if err := tx.adoptFeeds(ctx, task, home.Feeds); err != nil {
			return err
		}
		for _, kind := range press.OwnPages {
			if err := tx.notePageLink(ctx, task, kind, home.Links[kind]); err != nil {
				return err
			}
		}
		if err := tx.SavePage(ctx, task, press.PageRead, result); err != nil || home.SiteURL == "" {
			return err
		}
		return tx.relocate(ctx, task.Outlet.Slug, home.SiteURL)
	})
	if err != nil {
		return fmt.Errorf("save the home page of %s: %w", task.Outlet.Slug, err)
	}
	return nil
}

// lockHome locks a task's outlet, and reports false if it is gone or has left the site that was
// read. The task is then left unfinished, since it is due for the new site.
func (s *Store) lockHome(ctx context.Context, task press.Task) (bool, error) {
	siteURL, err := orNone(one[string](ctx, s, `SELECT site_url FROM outlets WHERE id = $1 FOR NO KEY UPDATE`, task.Outlet.ID))
	return err == nil && press.SameSite(siteURL, task.Outlet.SiteURL), err
}

// forgetFoundPages drops the pages that no editor gave, and ends their facts. What was derived from
// those facts goes when profiles are next worked out.
func (s *Store) forgetFoundPages(ctx context.Context, outletID int64) error {
	return s.exec(ctx, `
		WITH found AS (DELETE FROM pages WHERE outlet_id = $1 AND NOT given RETURNING kind),
		unscheduled AS (DELETE FROM tasks WHERE outlet_id = $1 AND kind IN (TABLE found) AND kind <> 'home'),
		unnoticed AS (DELETE FROM notices WHERE outlet_id = $1 AND source IN (TABLE found)),
		unoffered AS (UPDATE feed_choices SET found = DEFAULT WHERE outlet_id = $1)
		UPDATE facts SET ended_at = $2 WHERE outlet_id = $1 AND source IN (TABLE found) AND ended_at IS NULL`, outletID, s.now())
}

// adoptFeeds gives feeds to an outlet that has none, unless that is an editor's doing.
func (s *Store) adoptFeeds(ctx context.Context, task press.Task, feeds []press.FeedDraft) error {
	if offered, err := s.offerFeeds(ctx, task.Outlet.ID, feeds); err != nil || offered {
		return err
	}
	settled, err := one[bool](ctx, s, `
		SELECT EXISTS (SELECT FROM feeds WHERE outlet_id = $1 AND kind = 'feed') OR EXISTS (
			SELECT FROM articles a WHERE outlet_id = $1 AND NOT EXISTS (SELECT FROM feeds WHERE id = a.feed_id))`, task.Outlet.ID)
	for i := 0; err == nil && !settled && i < len(feeds); i++ {
		_, err = s.AddFeed(ctx, task.Outlet.ID, feeds[i])
	}
	return err
}

// notePageLink records where a home page links for one of the outlet's pages.
func (s *Store) notePageLink(ctx context.Context, home press.Task, kind press.Kind, address string) error {
	if address == "" {
		return nil
	}
	err := s.exec(ctx, `
		INSERT INTO pages (outlet_id, kind, url, broken, linked_url) VALUES ($1, $2, '', true, $3)
		ON CONFLICT (outlet_id, kind) DO UPDATE SET linked_url = $3`, home.Outlet.ID, kind, address)
	if err == nil {
		_, err = s.adoptPageLink(ctx, home, kind)
	}
	return err
}

// adoptPageLink replaces a missing or broken address with the home page's link, if that is another.
// An address that works is kept, or its page would be read twice in one interval.
func (s *Store) adoptPageLink(ctx context.Context, cause press.Task, kind press.Kind) (bool, error) {
	address, err := orNone(one[string](ctx, s, `
		UPDATE pages SET (url, broken, state, rule, detail) = (linked_url, false, 'not_checked', '', '')
		WHERE outlet_id = $1 AND kind = $2 AND broken AND NOT given AND linked_url NOT IN ('', url)
		RETURNING url`, cause.Outlet.ID, kind))
	if err != nil || address == "" {
		return false, err
	}
	if err := s.schedule(ctx, cause.Outlet.ID, kind, address); err != nil {
		return false, err
	}
	return true, s.extendRefresh(ctx, cause, kind, address)
}

// SetPage stores the address that an editor gives for a page. With "", the bot looks for it again.
func (s *Store) SetPage(ctx context.Context, outletID int64, kind press.Kind, address string) error {
	if address == "" {
		return s.exec(ctx, `
			WITH unscheduled AS (DELETE FROM tasks WHERE outlet_id = $1 AND kind = $2),
			ended AS (UPDATE facts SET ended_at = $3 WHERE outlet_id = $1 AND source = $2 AND ended_at IS NULL)
			DELETE FROM pages WHERE outlet_id = $1 AND kind = $2`, outletID, kind, s.now())
	}
	kept, err := s.count(ctx, `UPDATE pages SET given = true WHERE outlet_id = $1 AND kind = $2 AND url = $3`, outletID, kind, address)
	if err != nil || kept == 1 {
		return err
	}
	// What the page at the old address said was perhaps the very reason for the change.
	if err := s.SetPage(ctx, outletID, kind, ""); err != nil {
		return err
	}
	if err := s.exec(ctx, `INSERT INTO pages (outlet_id, kind, url, given) VALUES ($1, $2, $3, true)`, outletID, kind, address); err != nil {
		return err
	}
	return s.schedule(ctx, outletID, kind, address)
}

// SavePage records how the visit of a page ended, and finishes its task. With no state, the
// visit is only put off and the page stays as it was.
func (s *Store) SavePage(ctx context.Context, task press.Task, state press.PageState, result press.Result) error {
	return s.InTx(ctx, func(tx *Store) error {
		if task.Kind == press.KindHome {
			if current, err := tx.lockHome(ctx, task); err != nil || !current {
				return err
			}
		}
		err := tx.exec(ctx, `
			INSERT INTO pages (outlet_id, kind, url, state, rule, detail, checked_at)
			SELECT id, $2, $3, $4, $5, $6, $7 FROM outlets WHERE id = $1 AND $4 <> ''
				AND ($2 = 'home' OR EXISTS (SELECT FROM pages WHERE outlet_id = $1 AND kind = $2)) -- or else it was dropped meanwhile
			ON CONFLICT (outlet_id, kind) DO UPDATE
			SET (url, state, rule, detail, checked_at, broken) = ($3, $4, $5, $6, $7, pages.broken AND $4 <> 'ok')
			WHERE pages.url = $3 OR $2 = 'home'`,
			task.Outlet.ID, task.Kind, task.URL, state, result.Rule, result.Detail, tx.now())
		if err != nil {
			return err
		}
		return tx.FinishTask(ctx, task, result)
	})
}

// SaveBrokenPage records that an address no longer leads to its page. Unless the home page has
// given another, it is read for one as soon as interval has passed since it last was. The page's facts stay.
func (s *Store) SaveBrokenPage(ctx context.Context, task press.Task, result press.Result, interval time.Duration) error {
	return s.InTx(ctx, func(tx *Store) error {
		broken, err := tx.count(ctx, `UPDATE pages SET broken = true WHERE outlet_id = $1 AND kind = $2 AND url = $3 AND NOT given`,
			task.Outlet.ID, task.Kind, task.URL)
		if err != nil {
			return err
		}
		// With a new address the task stays due, and any refresh open.
		if adopted, err := tx.adoptPageLink(ctx, task, task.Kind); err != nil || adopted {
			return err
		}
		woken, err := tx.count(ctx, `
			UPDATE tasks SET due_at = least(due_at, greatest($3, done_at + $4::interval)), held_by = '', done_at = NULL
			WHERE outlet_id = $1 AND kind = 'home' AND held_by = 'R4' AND $2`, task.Outlet.ID, broken == 1, tx.now(), interval)
		if err == nil && woken == 1 {
			err = tx.extendRefresh(ctx, task, press.KindHome, task.Outlet.SiteURL)
		}
		if err != nil {
			return err
		}
		return tx.SavePage(ctx, task, press.PageFailed, result)
	})
}

// RawPage returns our copy of the page at an address, if it was read after since.
func (s *Store) RawPage(ctx context.Context, address string, since time.Time) (press.RawPage, error) {
	page, err := one[press.RawPage](ctx, s, `SELECT url, content_type, body, read_at FROM raw_pages WHERE identity = $1 AND read_at > $2`,
		text.Identity(address), since)
	return page, named(err, "no copy of that page is kept")
}

// SavePageFacts stores a page that was read, with its facts, and finishes its task. Nothing is
// stored if the outlet was excluded, or the page's address changed, in the meantime.
func (s *Store) SavePageFacts(ctx context.Context, task press.Task, page press.RawPage, facts []press.Observation, result press.Result) error {
	err := s.InTx(ctx, func(tx *Store) error {
		if _, err := tx.lockOutlet(ctx, task.Outlet.ID); err != nil {
			return err
		}
		wanted, err := tx.count(ctx, `
			INSERT INTO raw_pages SELECT $4, $5, $6, $7, $8 FROM pages
			WHERE outlet_id = $1 AND kind = $2 AND url = $3 AND `+notBarred("$9")+`
			ON CONFLICT (identity) DO UPDATE SET (url, content_type, body, read_at) = ($5, $6, $7, $8)`,
			task.Outlet.ID, task.Kind, task.URL, text.Identity(task.URL), page.URL, text.Clean(page.ContentType), list(page.Body), page.ReadAt,
			placesOf(page.URL, task.Outlet.SiteURL))
		if err != nil || wanted == 0 {
			return errors.Join(err, tx.FinishTask(ctx, task, result))
		}
		if err := tx.ReplaceFacts(ctx, task.Outlet.ID, press.OriginPage, string(task.Kind), facts, page.ReadAt); err != nil {
			return err
		}
		return tx.SavePage(ctx, task, press.PageRead, result)
	})
	if err != nil {
		return fmt.Errorf("save the %s page of %s: %w", task.Kind, task.Outlet.Slug, err)
	}
	return nil
}

// OffersPage returns the page that an outlet's offers are read from, which no card shows. It is zero if they are not read.
func (s *Store) OffersPage(ctx context.Context, outletID int64) (press.Page, error) {
	return orNone(one[press.Page](ctx, s, `SELECT url, state, rule, detail, checked_at FROM pages WHERE outlet_id = $1 AND kind = 'offers'`, outletID))
}
