package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/kiosque/kiosque/internal/news/search"
)

const (
	archiveOutlets = 1000
	// archiveStep spreads a million articles over a year.
	archiveStep = 30 * time.Second
)

// fillArchive gives Kiosque paused outlets of very unequal sizes, with facts and articles.
func fillArchive(ctx context.Context, kiosque program, newest time.Time, articles int) error {
	press, err := listen(archiveOutlets, 0)
	if err != nil {
		return err
	}
	defer press.close()
	if err := press.addTo(ctx, kiosque); err != nil {
		return err
	}
	_, err = kiosque.conn.Exec(ctx, `
		UPDATE outlets SET paused = true;
		INSERT INTO facts (outlet_id, key, origin, source, value, source_url, quote, first_seen_at, checked_at)
		SELECT id, key, 'page', 'legal', to_jsonb(name), site_url, repeat(name, 10), now(), now()
		FROM outlets, unnest('{publisher_name,legal_form,address,publication_director,editor_in_chief,cppap,issn,host_name}'::text[]) AS key`)
	if err != nil {
		return err
	}
	outlets, n := rand.NewZipf(rand.New(rand.NewPCG(1, 2)), 1.1, 10, archiveOutlets-1), 0
	columns := []string{
		"outlet_id", "feed_id", "guid_key", "link_key", "digest", "published_at", "first_seen_at", "listed_at", "updated_at",
		"guid", "link", "site", "title", "image", "image_from", "description", "description_from", "preview_state", "words",
	}
	_, err = kiosque.conn.CopyFrom(ctx, pgx.Identifier{"articles"}, columns, pgx.CopyFromFunc(func() ([]any, error) {
		if n++; n > articles {
			return nil, nil
		}
		outlet, at := outlets.Uint64(), newest.Add(-time.Duration(articles-n)*archiveStep)
		site := press.all[outlet]
		title, description := article(n)
		link := site.URL(fmt.Sprintf("/actualite/%d.html", n))
		return []any{
			outlet + 1, outlet + 1, n, n, n, at, at, at, at,
			link, link, site.Host(), title, link + ".jpg", "feed", description, "feed", "not_needed", search.Index(title, description),
		}, nil
	}))
	if err != nil {
		return err
	}
	// Autovacuum would have done this over the year.
	if _, err := kiosque.conn.Exec(ctx, "VACUUM ANALYZE"); err != nil {
		return err
	}
	return kiosque.expect(ctx, searchable, articles)
}
