package db

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"path"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"
)

//go:embed migrations/*.tx.up.sql
var migrationFiles embed.FS

// migrationLock is the advisory lock held while migrating: "kiosque" in ASCII.
const migrationLock = 0x6b696f73717565

// SQLSTATE codes.
const (
	undefinedTable   = "42P01"
	undefinedColumn  = "42703"
	cannotConnectNow = "57P03"
)

// A migration is one SQL file. The first is version 1, and there are no gaps.
type migration struct{ name, sql string }

func readMigrations(files fs.FS) ([]migration, error) {
	paths, err := fs.Glob(files, "migrations/*.tx.up.sql")
	if err != nil {
		return nil, err
	}
	all := make([]migration, len(paths))
	for i, file := range paths {
		name := path.Base(file)
		if prefix := fmt.Sprintf("%04d_", i+1); !strings.HasPrefix(name, prefix) {
			return nil, fmt.Errorf("migration %s is out of sequence: expected %s", name, prefix)
		}
		sql, err := fs.ReadFile(files, file)
		if err != nil {
			return nil, err
		}
		all[i] = migration{name, string(sql)}
	}
	return all, nil
}

// schemaVersion counts the migrations of each line.
type schemaVersion struct{ ours, river int }

type migrator struct {
	pool  *pgxpool.Pool
	ours  []migration
	river *rivermigrate.Migrator[pgx.Tx]
	log   *slog.Logger
}

func newMigrator(pool *pgxpool.Pool, files fs.FS, log *slog.Logger) (*migrator, error) {
	ours, err := readMigrations(files)
	if err != nil {
		return nil, err
	}
	river, err := rivermigrate.New(riverpgxv5.New(pool), &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return nil, err
	}
	return &migrator{pool, ours, river, log}, nil
}

// migrate brings the schema up to date. When it already is, that costs two queries and no lock.
func migrate(ctx context.Context, pool *pgxpool.Pool, files fs.FS, log *slog.Logger) error {
	m, err := newMigrator(pool, files, log)
	if err != nil {
		return err
	}
	if current, err := m.current(ctx); err != nil || current == m.latest() {
		return err
	}
	if err := m.upgrade(ctx); err != nil {
		return fmt.Errorf("migrate the database: %w", err)
	}
	return nil
}

func (m *migrator) latest() schemaVersion {
	return schemaVersion{len(m.ours), len(m.river.AllVersions())}
}

// current returns the database's version, or an error if that is beyond the latest.
func (m *migrator) current(ctx context.Context) (v schemaVersion, err error) {
	if v.ours, err = m.queryVersion(ctx, "SELECT coalesce(max(version), 0) FROM kiosque_migrations"); err != nil {
		return v, err
	}
	if v.river, err = m.queryVersion(ctx, "SELECT coalesce(max(version), 0) FROM river_migration WHERE line = 'main'"); err != nil {
		return v, err
	}
	if latest := m.latest(); v.ours > latest.ours || v.river > latest.river {
		return v, fmt.Errorf("the database has a newer schema (version %d, job queue %d) than this program knows (%d and %d): upgrade Kiosque",
			v.ours, v.river, latest.ours, latest.river)
	}
	return v, nil
}

func (m *migrator) queryVersion(ctx context.Context, query string) (version int, err error) {
	err = m.pool.QueryRow(ctx, query).Scan(&version)
	// River's "line" column itself comes with one of its migrations.
	if code := sqlState(err); err != nil && code != undefinedTable && code != undefinedColumn {
		return 0, fmt.Errorf("read the schema's version: %w", err)
	}
	return version, nil
}

func (m *migrator) upgrade(ctx context.Context) error {
	pooled, err := m.pool.Acquire(ctx)
	if err != nil {
		return err
	}
	// The lock ends with this session, even in a crash. Taking the session out of the pool
	// leaves room for River in a pool of one.
	conn := pooled.Hijack()
	defer func() { _ = conn.Close(ctx) }()
	if _, err := conn.Exec(ctx, "SELECT pg_advisory_lock($1)", int64(migrationLock)); err != nil {
		return err
	}
	current, err := m.current(ctx)
	if err != nil {
		return err
	}
	if err := prepareToMigrate(ctx, conn); err != nil {
		return err
	}
	if _, err := m.river.Migrate(ctx, rivermigrate.DirectionUp, nil); err != nil {
		return fmt.Errorf("job queue: %w", err)
	}
	for i := current.ours; i < len(m.ours); i++ {
		if err := m.ours[i].apply(ctx, conn, i+1); err != nil {
			return fmt.Errorf("%s: %w", m.ours[i].name, err)
		}
		m.log.DebugContext(ctx, "applied a migration", "name", m.ours[i].name)
	}
	return nil
}

const createLedger = `CREATE TABLE IF NOT EXISTS kiosque_migrations (
	version    integer PRIMARY KEY,
	name       text NOT NULL,
	applied_at timestamptz NOT NULL DEFAULT now()
);`

// A session is a connection, or a transaction to nest in.
type session interface {
	Begin(context.Context) (pgx.Tx, error)
}

// apply runs and records the migration in one transaction, so no crash can part the two.
func (m migration) apply(ctx context.Context, conn session, version int) error {
	return pgx.BeginFunc(ctx, conn, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, createLedger+m.sql); err != nil {
			return err
		}
		if complete := completions[m.name]; complete != nil {
			if err := complete(ctx, tx); err != nil {
				return err
			}
		}
		_, err := tx.Exec(ctx, "INSERT INTO kiosque_migrations (version, name) VALUES ($1, $2)", version, m.name)
		return err
	})
}

// sqlState returns the code of an error sent by the server, or else "".
func sqlState(err error) string {
	if pgErr, ok := errors.AsType[*pgconn.PgError](err); ok {
		return pgErr.Code
	}
	return ""
}
