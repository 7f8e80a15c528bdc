package db

import (
	"archive/zip"
	"bytes"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

func backupOf(t *testing.T, db *DB) []byte {
	t.Helper()
	var backup bytes.Buffer
	check(t, db.Backup(t.Context(), &backup))
	return backup.Bytes()
}

func readerOf(b []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(b), 0, int64(len(b)))
}

func wantValue(t *testing.T, db *DB, query, want string) {
	t.Helper()
	var got string
	check(t, db.Pool().QueryRow(t.Context(), "SELECT ("+query+")::text").Scan(&got))
	if got != want {
		t.Errorf("%s: got %q, want %q", query, got, want)
	}
}

// writerFunc lets a test act in the middle of a backup.
type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func TestBackupAndRestore(t *testing.T) {
	t.Parallel()
	source := open(t, Config{DataDir: t.TempDir()})
	exec := func(db *DB, sql string) { must(db.Pool().Exec(t.Context(), sql)) }
	// blank makes a database whose owner is no superuser, as on a managed server.
	blank := func(name string) (Config, *DB) {
		exec(source, "CREATE DATABASE "+name+" OWNER plain")
		cfg := Config{URL: strings.NewReplacer("/postgres?", "/"+name+"?", "user=kiosque", "user=plain").Replace(source.URL())}
		db := must(connect(t.Context(), cfg, slog.New(slog.DiscardHandler)))
		t.Cleanup(func() { check(t, db.Close()) })
		return cfg, db
	}
	exec(source, `CREATE ROLE plain LOGIN;
		INSERT INTO exclusions VALUES ('gazette.test', 'X2', E'à\tla\n\\.\ndemande', now());
		INSERT INTO raw_pages VALUES ('a', 'a', 'text/html', 'page', now());
		INSERT INTO holds SELECT gen_random_uuid(), '', '', '', '', now() FROM generate_series(1, 20000)`)
	backup := backupOf(t, source)

	t.Run("one instant is saved, without copies of pages", func(t *testing.T) {
		var during bytes.Buffer
		check(t, source.Backup(t.Context(), writerFunc(func(p []byte) (int, error) {
			exec(source, "INSERT INTO visits VALUES (gen_random_uuid())")
			return during.Write(p)
		})))
		cfg, restored := blank("instant")
		check(t, Restore(t.Context(), cfg, readerOf(during.Bytes()), int64(during.Len())))
		wantValue(t, restored, "SELECT reason FROM exclusions", "à\tla\n\\.\ndemande")
		wantValue(t, restored, "SELECT count(*) FROM holds", "20000")
		wantValue(t, restored, "SELECT count(*) FROM visits", "0")
		wantValue(t, restored, "SELECT count(*) FROM raw_pages", "0")

		wantError(t, restore(t.Context(), cfg, readerOf(backup), migrationFiles), "not empty")
		wantValue(t, restored, "SELECT count(*) FROM holds", "20000")
	})

	t.Run("an older schema is migrated, or nothing is left", func(t *testing.T) {
		files := fstest.MapFS{"migrations/0001_a.tx.up.sql": {Data: []byte(`
			CREATE TABLE parent (id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY, name text);
			CREATE TABLE child (parent int REFERENCES parent ON DELETE CASCADE)`)}}
		_, old := blank("old")
		check(t, migrate(t.Context(), old.pool, files, slog.New(slog.DiscardHandler)))
		exec(old, "INSERT INTO parent (name) VALUES ('une'); INSERT INTO child VALUES (1)")
		older := backupOf(t, old)

		cfg, restored := blank("upgraded")
		files["migrations/0002_b.tx.up.sql"] = &fstest.MapFile{Data: []byte("SELECT 1/0")}
		wantError(t, restore(t.Context(), cfg, readerOf(older), files), "division by zero")
		wantValue(t, restored, "SELECT count(*) FROM pg_tables WHERE schemaname = 'public'", "0")

		files["migrations/0002_b.tx.up.sql"].Data = []byte("ALTER TABLE parent RENAME name TO title; UPDATE parent SET title = upper(title)")
		check(t, restore(t.Context(), cfg, readerOf(older), files))
		exec(restored, "INSERT INTO parent (title) VALUES ('deux')")
		wantValue(t, restored, "SELECT string_agg(id || title, ' ' ORDER BY id) FROM parent", "1UNE 2deux")
		wantValue(t, restored, "SELECT count(*) FROM child", "1")
		exec(restored, "DELETE FROM parent")
		wantValue(t, restored, "SELECT count(*) FROM child", "0")

		wantError(t, restore(t.Context(), cfg, readerOf(older), files), "already given this database a newer schema")
		wantError(t, restore(t.Context(), cfg, readerOf(backup), files), "upgrade Kiosque")
	})

	t.Run("a bad file is refused before a database is made", func(t *testing.T) {
		var foreign bytes.Buffer
		check(t, zip.NewWriter(&foreign).Close())
		flipped := bytes.Clone(backup)
		flipped[len(flipped)/2] ^= 1
		for want, file := range map[string][]byte{
			"cut short": backup[:len(backup)-1], "not a Kiosque backup": []byte("PGDMP"), "has no": foreign.Bytes(), "damaged": flipped,
		} {
			dir := filepath.Join(t.TempDir(), "data")
			wantError(t, restore(t.Context(), Config{DataDir: dir}, readerOf(file), migrationFiles), want)
			if _, err := os.Stat(dir); err == nil {
				t.Errorf("%s: the data folder was created", want)
			}
		}
	})
}
