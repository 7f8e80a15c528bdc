// Package db connects to Kiosque's PostgreSQL database and keeps its schema up to date.
//
// Given no URL, it runs a real PostgreSQL server on a private socket in a data folder. All the
// processes that open the same folder share that server, and it stops when the last one leaves,
// however it leaves. An existing data folder is never deleted or initialised again.
package db

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"sync"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/uptrace/bun"
	"github.com/uptrace/bun/dialect/pgdialect"
)

// Config says which database to open.
type Config struct {
	// URL is a PostgreSQL connection string. Empty means the embedded server.
	URL string
	// DataDir is where the embedded server keeps its "postgres" folder. Empty means
	// [DefaultDataDir].
	DataDir string
	// Proxy, if set, carries the download of PostgreSQL, when no suitable version is installed.
	Proxy *url.URL
	// Logger is told of slow or unusual steps, such as a first start. It may be nil.
	Logger *slog.Logger
}

// DefaultDataDir returns Kiosque's place in the user's data folder or, for root, in the
// system's. It is empty if the user has no home folder.
func DefaultDataDir() string {
	if os.Geteuid() == 0 {
		return "/var/lib/kiosque"
	}
	if dir := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(dir) {
		return filepath.Join(dir, "kiosque")
	}
	home, err := os.UserHomeDir()
	switch {
	case err != nil:
		return ""
	case runtime.GOOS == "darwin":
		return filepath.Join(home, "Library", "Application Support", "kiosque")
	default:
		return filepath.Join(home, ".local", "share", "kiosque")
	}
}

// DB is an open, migrated database. It is safe for concurrent use.
type DB struct {
	url    string
	server *server // nil unless embedded
	pool   *pgxpool.Pool
	bun    *bun.DB

	closeOnce sync.Once
	closeErr  error
}

// Open connects to the database, starting or joining the embedded server if there is no URL,
// and applies the missing migrations, Kiosque's and River's. It refuses a schema written by a
// newer version, PostgreSQL before 15, an encoding other than UTF8, and a pooler in transaction mode.
// Its errors never contain a password. ctx bounds the opening only.
func Open(ctx context.Context, cfg Config) (*DB, error) {
	log := cmp.Or(cfg.Logger, slog.New(slog.DiscardHandler))
	db, err := connect(ctx, cfg, log)
	if err != nil {
		return nil, err
	}
	if err := migrate(ctx, db.pool, migrationFiles, log); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

// connect is Open, with the schema left as it is.
func connect(ctx context.Context, cfg Config, log *slog.Logger) (db *DB, err error) {
	db = &DB{url: cfg.URL}
	if cfg.URL == "" {
		if db.server, err = joinServer(ctx, cmp.Or(cfg.DataDir, DefaultDataDir()), cfg.Proxy, log); err != nil {
			return nil, err
		}
		db.url = db.server.url()
	} else if err := checkServer(ctx, cfg.URL); err != nil {
		return nil, err
	}
	if db.pool, err = openPool(ctx, db.url, db.server); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	db.bun = bun.NewDB(stdlib.OpenDBFromPool(db.pool), pgdialect.New())
	return db, nil
}

// Bun returns the query builder. It draws its connections from [DB.Pool].
func (db *DB) Bun() *bun.DB { return db.bun }

// Pool returns the connection pool: 16 connections, unless the URL sets pool_max_conns.
// Sessions are in UTC, without JIT compilation.
func (db *DB) Pool() *pgxpool.Pool { return db.pool }

// URL returns a connection string for psql, pg_dump or [Config.URL], without the settings that
// only pgx knows. It may hold a password. The embedded server's is good while db is open.
func (db *DB) URL() string { return withoutDriverSettings(db.url) }

// Close waits for the connections in use and closes them. If db was the embedded server's last
// user, the server has stopped when Close returns. Further calls do nothing.
func (db *DB) Close() error {
	db.closeOnce.Do(func() {
		if db.pool != nil {
			db.closeErr = db.bun.Close()
			db.pool.Close()
		}
		if db.server != nil {
			db.closeErr = errors.Join(db.closeErr, db.server.leave())
		}
	})
	return db.closeErr
}
