package store

import (
	"context"
	"fmt"

	"github.com/kiosque/kiosque/internal/press"
)

// ScheduleHome has an outlet's home page read, unless that is done or planned already.
func (s *Store) ScheduleHome(ctx context.Context, outlet press.Outlet) error {
	return s.schedule(ctx, outlet.ID, press.KindHome, outlet.SiteURL)
}

// SaveHome stores what a home page gave: a name, and feeds for an outlet that has none.
func (s *Store) SaveHome(ctx context.Context, task press.Task, home press.Home, result press.Result) error {
	err := s.InTx(ctx, func(tx *Store) error {
		if exists, err := tx.lockOutlet(ctx, task.Outlet.ID); err != nil || !exists {
			return err
		}
		if err := tx.learn(ctx, task.Outlet, home.Name, ""); err != nil {
			return err
		}
		if home.SiteURL != "" {
			if err := tx.relocate(ctx, task.Outlet.Slug, home.SiteURL); err != nil {
				return err
			}
		}
		fed, err := one[bool](ctx, tx, `SELECT EXISTS (SELECT FROM feeds WHERE outlet_id = $1)`, task.Outlet.ID)
		if err != nil {
			return err
		}
		for i := 0; i < len(home.Feeds) && !fed; i++ {
			if _, err := tx.AddFeed(ctx, task.Outlet.ID, home.Feeds[i]); err != nil {
				return err
			}
		}
		return tx.SavePage(ctx, task, press.PageRead, result)
	})
	if err != nil {
		return fmt.Errorf("save the home page of %s: %w", task.Outlet.Slug, err)
	}
	return nil
}

// SavePage records how the visit of one of an outlet's own pages ended, and finishes its task.
func (s *Store) SavePage(ctx context.Context, task press.Task, state press.PageState, result press.Result) error {
	return s.InTx(ctx, func(tx *Store) error {
		err := tx.exec(ctx, `
			INSERT INTO pages (outlet_id, kind, url, state, rule, detail, checked_at)
			SELECT id, $2, $3, $4, $5, $6, $7 FROM outlets WHERE id = $1
			ON CONFLICT (outlet_id, kind) DO UPDATE SET (state, rule, detail, checked_at) = ($4, $5, $6, $7)`,
			task.Outlet.ID, task.Kind, task.URL, state, result.Rule, result.Detail, tx.now())
		if err != nil {
			return err
		}
		return tx.FinishTask(ctx, task, result)
	})
}
