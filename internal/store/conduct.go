package store

import (
	"context"
	"fmt"

	"github.com/kiosque/kiosque/internal/press"
)

// RecordWorkersConduct stores the settings of a worker that is starting, in place of the last one's.
func (s *Store) RecordWorkersConduct(ctx context.Context, c press.Conduct) error {
	err := s.InTx(ctx, func(tx *Store) error {
		if err := tx.exec(ctx, `LOCK workers_conduct IN EXCLUSIVE MODE`); err != nil {
			return err
		}
		if err := tx.exec(ctx, `DELETE FROM workers_conduct`); err != nil {
			return err
		}
		return tx.exec(ctx, `
			INSERT INTO workers_conduct (
				bot_name, contact, operator, public_url,
				spacing_ns, timeout_ns, pages_per_day,
				feed_interval_ns, policy_interval_ns, facts_interval_ns,
				stops_images, strict, article_retention_ns)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13)`,
			c.BotName, c.Contact, c.Operator, c.PublicURL,
			int64(c.Spacing), int64(c.Timeout), c.PagesPerDay,
			int64(c.FeedInterval), int64(c.PolicyInterval), int64(c.FactsInterval),
			c.StopsImages, c.Strict, int64(c.ArticleRetention))
	})
	if err != nil {
		return fmt.Errorf("record the workers' settings: %w", err)
	}
	return nil
}

// WorkersConduct returns the settings that the workers apply, or press.ErrNotFound if none has ever started.
func (s *Store) WorkersConduct(ctx context.Context) (press.Conduct, error) {
	return one[press.Conduct](ctx, s, `
		SELECT bot_name, contact, operator, public_url,
			spacing_ns AS spacing, timeout_ns AS timeout, pages_per_day,
			feed_interval_ns AS feed_interval, policy_interval_ns AS policy_interval, facts_interval_ns AS facts_interval,
			stops_images, strict, article_retention_ns AS article_retention
		FROM workers_conduct`)
}

// AnyWorkerRunning reports whether the job queue has a leader. Running workers always elect one,
// which resigns when it stops, and whose term soon ends if it dies.
func (s *Store) AnyWorkerRunning(ctx context.Context) (bool, error) {
	return one[bool](ctx, s, `SELECT EXISTS (SELECT FROM river_leader WHERE expires_at > now())`)
}
