package store

import (
	"context"
	"fmt"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// AddStrike counts a refusal, or a 410 if gone, and returns the count since the last success (X1).
func (l Ledger) AddStrike(ctx context.Context, asked crawl.Asked, gone bool) (crawl.Strikes, error) {
	strikes, err := pg.One[crawl.Strikes](ctx, l.db, `
		INSERT INTO strikes AS s (site, tenant, subject, total, gone)
		VALUES (@site, tenant_of(@site, @host), @subject, 1, @gone::boolean::integer)
		ON CONFLICT (site, subject, tenant) DO UPDATE SET total = s.total + 1, gone = s.gone + excluded.gone
		RETURNING total, gone`,
		pg.Args{"site": asked.Site, "host": asked.Host, "subject": asked.Subject, "gone": gone})
	if err != nil {
		return strikes, fmt.Errorf("count a refusal by %s: %w", asked.Site, err)
	}
	return strikes, nil
}
