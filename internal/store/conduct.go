package store

import (
	"context"
	"fmt"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// RecordWorkersConduct stores the settings of a worker that is starting, in place of the last one's.
func RecordWorkersConduct(ctx context.Context, db pg.Writer, c press.Conduct) error {
	err := db.InTx(ctx, func(tx *pg.Tx) error {
		if err := pg.Exec(ctx, tx, `LOCK workers_conduct IN EXCLUSIVE MODE`); err != nil {
			return err
		}
		if err := pg.Exec(ctx, tx, `DELETE FROM workers_conduct`); err != nil {
			return err
		}
		return pg.Exec(ctx, tx, `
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
func WorkersConduct(ctx context.Context, db pg.Reader) (press.Conduct, error) {
	return pg.One[press.Conduct](ctx, db, `
		SELECT bot_name, contact, operator, public_url,
			spacing_ns AS spacing, timeout_ns AS timeout, pages_per_day,
			feed_interval_ns AS feed_interval, policy_interval_ns AS policy_interval, facts_interval_ns AS facts_interval,
			stops_images, strict, article_retention_ns AS article_retention
		FROM workers_conduct`)
}

// AnyWorkerRunning reports whether the job queue has a leader. Running workers always elect one,
// which resigns when it stops, and whose term soon ends if it dies.
func AnyWorkerRunning(ctx context.Context, db pg.Reader) (bool, error) {
	return pg.One[bool](ctx, db, `SELECT EXISTS (SELECT FROM river_leader WHERE expires_at > now())`)
}
