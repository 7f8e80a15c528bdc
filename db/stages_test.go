package db_test

import (
	"context"
	"os"
	"path/filepath"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/kiosque/kiosque/internal/testkit/dbtest"
)

// migratedWith returns a database in which some rows were stored just before one of the migrations.
func migratedWith(t *testing.T, rows, migration string) *pgx.Conn {
	t.Helper()
	must := func(_ any, err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	ctx := t.Context()
	conn, err := pgx.Connect(ctx, dbtest.URL(t))
	must(conn, err)
	t.Cleanup(func() { _ = conn.Close(context.WithoutCancel(ctx)) })
	must(conn.Exec(ctx, `DROP SCHEMA public CASCADE; CREATE SCHEMA public`))
	files, err := filepath.Glob("migrations/*.up.sql")
	must(files, err)
	for _, file := range files {
		if filepath.Base(file) == migration {
			must(conn.Exec(ctx, rows))
		}
		script, err := os.ReadFile(file)
		must(script, err)
		must(conn.Exec(ctx, string(script)))
	}
	return conn
}
