package db

import (
	"log/slog"
	"strings"
	"testing"
	"testing/fstest"
)

func TestMigrations(t *testing.T) {
	t.Parallel()
	server := open(t, Config{DataDir: t.TempDir()})
	must(server.Pool().Exec(t.Context(), "CREATE DATABASE blank"))
	url := strings.Replace(server.URL(), "/postgres?", "/blank?", 1) + "&pool_max_conns=1"
	pool := must(openPool(t.Context(), url, nil))
	defer pool.Close()
	if ours, theirs := server.Pool().Config().MaxConns, pool.Config().MaxConns; ours != 16 || theirs != 1 {
		t.Errorf("pools of %d and %d, want 16 and 1", ours, theirs)
	}
	files := fstest.MapFS{
		"migrations/0001_a.tx.up.sql": {Data: []byte(`CREATE TABLE a AS SELECT '{}'::jsonb ? $$k;$$ AS found`)},
		"migrations/0002_b.tx.up.sql": {Data: []byte("CREATE TABLE b (); SELECT 1/0")},
	}
	run := func() error { return migrate(t.Context(), pool, files, slog.New(slog.DiscardHandler)) }
	wantError(t, run(), "0002_b.tx.up.sql: ERROR: division by zero")

	// This passes only if the first was recorded, and the second left nothing.
	files["migrations/0002_b.tx.up.sql"].Data = []byte("CREATE TABLE b ()")
	check(t, run())

	delete(files, "migrations/0002_b.tx.up.sql")
	wantError(t, run(), "newer schema")

	must(server.Pool().Exec(t.Context(), "INSERT INTO river_migration (line, version) VALUES ('main', 999)"))
	_, err := Open(t.Context(), Config{URL: server.URL()})
	wantError(t, err, "newer schema")
}

func TestErrorsHidePasswords(t *testing.T) {
	t.Parallel()
	nowhere := "host=" + t.TempDir()
	for _, url := range []string{
		"postgres://me:s3cret@/db?" + nowhere,
		"postgres://me:a@s3cret@/db?" + nowhere,
		"postgres://:1/s3cret@/db?" + nowhere,
		"postgres://me:s3cret%zz@/db?" + nowhere,
		"postgres:///db?password=s3cret&sslmode=odd&" + nowhere,
		nowhere + " password='s3cret",
	} {
		if _, err := Open(t.Context(), Config{URL: url}); err == nil || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("%s: got %v", url, err)
		}
	}
}

func TestURLSuitsLibpq(t *testing.T) {
	t.Parallel()
	for url, want := range map[string]string{
		"postgres://h/d":                                  "postgres://h/d",
		"postgres://h/d?pool_max_conns=2":                 "postgres://h/d",
		"postgres://h/d?pool_max_conns=2&sslmode=require": "postgres://h/d?sslmode=require",
		"host=h pool_max_conns=2 dbname=d":                "host=h dbname=d",
	} {
		if got := (&DB{url: url}).URL(); got != want {
			t.Errorf("%s: got %s, want %s", url, got, want)
		}
	}
}
