package main

import (
	"context"
	"crypto/rand"
	"fmt"
)

type miniflux struct{ program }

func (b *bench) newMiniflux(ctx context.Context, settings []string) (miniflux, error) {
	server, err := b.startPostgres(ctx)
	if err != nil {
		return miniflux{}, err
	}
	return miniflux{program{server, b.miniflux, append([]string{
		"DATABASE_URL=" + server.url, "DATABASE_MIN_CONNS=20", fmt.Sprint("BATCH_SIZE=", polledSites), "FETCHER_ALLOW_PRIVATE_NETWORKS=1",
	}, settings...)}}, nil
}

// subscribe adds the feeds by SQL, since Miniflux's own ways of adding one also read it.
func (m miniflux) subscribe(ctx context.Context, press sites) error {
	setup := m.program
	setup.env = append([]string{"RUN_MIGRATIONS=1", "CREATE_ADMIN=1", "ADMIN_USERNAME=bench", "ADMIN_PASSWORD=" + rand.Text()}, m.env...)
	if _, err := setup.run(ctx, "-refresh-feeds"); err != nil {
		return err
	}
	for _, site := range press.all {
		_, err := m.conn.Exec(ctx, `
			INSERT INTO feeds (user_id, category_id, title, site_url, feed_url) SELECT user_id, id, 'Journal', $1, $2 FROM categories`,
			site.URL("/"), site.URL(feedPath))
		if err != nil {
			return err
		}
	}
	return nil
}

func (m miniflux) pollAll(ctx context.Context, articles int) (cost, error) {
	if _, err := m.conn.Exec(ctx, `UPDATE feeds SET next_check_at = now() - interval '1 hour'`); err != nil {
		return cost{}, err
	}
	spent, err := m.run(ctx, "-refresh-feeds")
	if err != nil {
		return spent, err
	}
	if err := m.expect(ctx, `SELECT count(*) FROM feeds WHERE next_check_at > now() AND parsing_error_count = 0`, polledSites); err != nil {
		return spent, err
	}
	return spent, m.expect(ctx, `SELECT count(*) FROM entries WHERE document_vectors @@ plainto_tsquery('`+everywhere+`')`, articles)
}
