// Package dbtest gives each test a PostgreSQL database of its own.
//
// The databases are clones of a migrated template, on one embedded server that all the test
// binaries running at the time share. That server stops when the last of them exits; its folder
// stays in the temporary directory, to make the next run quick.
package dbtest

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/kiosque/kiosque/db"
)

// abandonedAfter is the age at which a database is taken to belong to a test that was killed.
const abandonedAfter = 6 * time.Hour

// shared is never closed: exiting is how this process leaves the server.
var shared = sync.OnceValues(func() (*db.DB, error) { return startServer(context.Background()) })

// URL returns the connection string of a fresh, migrated, empty database, which is dropped when
// the test ends. Without PostgreSQL the test fails.
func URL(t testing.TB) string {
	t.Helper()
	server, err := shared()
	if err != nil {
		t.Fatalf("start PostgreSQL for tests: %v", err)
	}
	// Not the test's context, which has ended by the time of its cleanups.
	ctx := context.Background()
	name := namePrefix(time.Now()) + strings.ToLower(rand.Text())
	if _, err := server.Pool().Exec(ctx, "CREATE DATABASE "+name+" TEMPLATE migrated"); err != nil {
		t.Fatalf("create the test's database: %v", err)
	}
	t.Cleanup(func() {
		if err := drop(ctx, server, name); err != nil {
			t.Errorf("drop the test's database: %v", err)
		}
	})
	return urlOf(server, name)
}

// Open opens a database made by [URL], and closes it when the test ends.
func Open(t testing.TB) *db.DB {
	t.Helper()
	database, err := db.Open(context.Background(), db.Config{URL: URL(t)})
	if err != nil {
		t.Fatalf("open the test's database: %v", err)
	}
	t.Cleanup(func() {
		if err := database.Close(); err != nil {
			t.Errorf("close the test's database: %v", err)
		}
	})
	return database
}

// namePrefix makes names sort by age.
func namePrefix(created time.Time) string { return fmt.Sprintf("test_%011d_", created.Unix()) }

func urlOf(server *db.DB, name string) string {
	_, query, _ := strings.Cut(server.URL(), "?")
	return (&url.URL{Scheme: "postgres", Path: "/" + name, RawQuery: query}).String()
}

func drop(ctx context.Context, server *db.DB, name string) error {
	_, err := server.Pool().Exec(ctx, "DROP DATABASE IF EXISTS "+name+" WITH (FORCE)")
	return err
}

func startServer(ctx context.Context) (*db.DB, error) {
	schema, err := schemaID()
	if err != nil {
		return nil, err
	}
	dir := filepath.Join(os.TempDir(), fmt.Sprintf("kiosque-test-%d-%s", os.Geteuid(), schema))
	server, err := db.Open(ctx, db.Config{DataDir: dir})
	if err != nil {
		return nil, err
	}
	if err := prepare(ctx, server); err != nil {
		return nil, errors.Join(err, server.Close())
	}
	return server, nil
}

// prepare readies the server for tests, one test binary at a time.
func prepare(ctx context.Context, server *db.DB) error {
	conn, err := pgx.Connect(ctx, server.URL())
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close(ctx) }()
	for _, statement := range []string{
		"SELECT pg_advisory_lock(1)",
		"ALTER SYSTEM SET fsync = off",
		"ALTER SYSTEM SET full_page_writes = off",
		"SELECT pg_reload_conf()",
	} {
		if _, err := conn.Exec(ctx, statement); err != nil {
			return err
		}
	}
	return errors.Join(ensureTemplate(ctx, server), dropAbandoned(ctx, server))
}

// ensureTemplate names the template only once it is whole.
func ensureTemplate(ctx context.Context, server *db.DB) error {
	var exists bool
	err := server.Pool().QueryRow(ctx, "SELECT EXISTS (SELECT FROM pg_database WHERE datname = 'migrated')").Scan(&exists)
	if exists || err != nil {
		return err
	}
	if err := drop(ctx, server, "migrating"); err != nil {
		return err
	}
	if _, err := server.Pool().Exec(ctx, "CREATE DATABASE migrating"); err != nil {
		return err
	}
	template, err := db.Open(ctx, db.Config{URL: urlOf(server, "migrating")})
	if err != nil {
		return err
	}
	if err := template.Close(); err != nil {
		return err
	}
	_, err = server.Pool().Exec(ctx, "ALTER DATABASE migrating RENAME TO migrated")
	return err
}

func dropAbandoned(ctx context.Context, server *db.DB) error {
	var names []string
	err := server.Bun().NewRaw("SELECT datname FROM pg_database WHERE starts_with(datname, 'test_') AND datname < ?",
		namePrefix(time.Now().Add(-abandonedAfter))).Scan(ctx, &names)
	for _, name := range names {
		err = errors.Join(err, drop(ctx, server, name))
	}
	return err
}
