package db

import (
	"io/fs"
	"log/slog"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"
)

func TestOlderArticlesAreIndexedOnUpgradeAndOnRestore(t *testing.T) {
	t.Parallel()
	const lastWithStems, articles = 14, reindexBatch + 1
	quiet := slog.New(slog.DiscardHandler)
	server := open(t, Config{DataDir: t.TempDir()})
	blank := func(name string) (Config, *DB) {
		must(server.Pool().Exec(t.Context(), "CREATE DATABASE "+name))
		cfg := Config{URL: strings.Replace(server.URL(), "/postgres?", "/"+name+"?", 1)}
		db := must(connect(t.Context(), cfg, quiet))
		t.Cleanup(func() { check(t, db.Close()) })
		return cfg, db
	}
	older := fstest.MapFS{}
	for _, name := range must(fs.Glob(migrationFiles, "migrations/*"))[:lastWithStems] {
		older[name] = &fstest.MapFile{Data: must(migrationFiles.ReadFile(name))}
	}
	_, upgraded := blank("upgraded")
	check(t, migrate(t.Context(), upgraded.pool, older, quiet))
	must(upgraded.Pool().Exec(t.Context(), `
		INSERT INTO articles (outlet_id, feed_id, digest, first_seen_at, listed_at, updated_at, guid, link, site,
			title, image, image_from, description, description_from, preview_state)
		SELECT 1, 1, n, now(), now(), now(), '', 'https://gazette.test/politique/le-vote-' || n, 'gazette.test',
			'EN DIRECT : le maïs', '', '', 'Les députés votent.', 'feed', 'not_needed'
		FROM generate_series(1, $1::int) AS n`, articles))
	backup := backupOf(t, upgraded)

	check(t, migrate(t.Context(), upgraded.pool, migrationFiles, quiet))
	cfg, restored := blank("restored")
	check(t, restore(t.Context(), cfg, readerOf(backup), migrationFiles))
	for _, db := range []*DB{upgraded, restored} {
		wantValue(t, db, `SELECT count(*) FROM articles
			WHERE words @@ 'maïs & deputés <-> votent'::tsquery AND section = 'politics' AND genre = 'live'`, strconv.Itoa(articles))
		must(db.Pool().Exec(t.Context(), "UPDATE articles SET description = '' WHERE id = 1"))
		wantValue(t, db, "SELECT count(*) FROM changes WHERE action = 'edited'", "1")
		wantValue(t, db, "SELECT words @@ 'maïs & !votent'::tsquery FROM articles WHERE id = 1", "true")
	}
}
