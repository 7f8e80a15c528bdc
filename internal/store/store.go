// Package store holds all of Kiosque's SQL, a file per noun.
//
// Fixed statements use $n parameters, which pgx prepares once per connection; bun maps their
// rows, and builds the queries whose shape varies. Leases and claims run on the database's
// clock, which every process shares. All other times come from the injected one.
//
// PostgreSQL plans a prepared statement anew at each run while the values make it look cheaper.
// Statements that run at every poll write such a value as (SELECT $n), which hides it.
package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/uptrace/bun"

	"github.com/kiosque/kiosque/internal/press"
)

// Store reads and writes the database, directly or within one transaction.
type Store struct {
	db               *bun.DB
	conn             bun.IConn // takes $n parameters
	tx               *sql.Tx
	now              func() time.Time
	articleRetention time.Duration
	// stopsImages makes a reservation erase preview images too (T2).
	stopsImages bool
}

// New returns a store over a migrated database.
func New(db *bun.DB, conduct press.Conduct, now func() time.Time) *Store {
	return &Store{db: db, conn: db.DB, now: now, stopsImages: conduct.StopsImages, articleRetention: conduct.ArticleRetention}
}

// Now returns the time on the store's clock.
func (s *Store) Now() time.Time { return s.now() }

// Ping checks that the database answers.
func (s *Store) Ping(ctx context.Context) error { return s.db.PingContext(ctx) }

// InTx runs fn with a store bound to one transaction. Inside a transaction it joins that one.
func (s *Store) InTx(ctx context.Context, fn func(tx *Store) error) error {
	if s.tx != nil {
		return fn(s)
	}
	return s.db.RunInTx(ctx, nil, func(_ context.Context, tx bun.Tx) error {
		bound := *s
		bound.conn, bound.tx = tx.Tx, tx.Tx
		return fn(&bound)
	})
}

// Tx returns the transaction that the store is bound to, for the job queue to share.
func (s *Store) Tx() *sql.Tx { return s.tx }

func (s *Store) exec(ctx context.Context, query string, args ...any) error {
	_, err := s.conn.ExecContext(ctx, query, prepared(args)...)
	return err
}

// prepared has pgx keep a statement, which by default it does not, since bun's are all different.
func prepared(args []any) []any { return append([]any{pgx.QueryExecModeCacheStatement}, args...) }

// count runs a statement and returns how many rows it touched.
func (s *Store) count(ctx context.Context, query string, args ...any) (int, error) {
	result, err := s.conn.ExecContext(ctx, query, prepared(args)...)
	if err != nil {
		return 0, err
	}
	n, err := result.RowsAffected()
	return int(n), err
}

// all returns a query's rows, and an empty list rather than nil, which JSON would show as null.
func all[T any](ctx context.Context, s *Store, query string, args ...any) ([]T, error) {
	rows, err := s.conn.QueryContext(ctx, query, prepared(args)...)
	if err != nil {
		return nil, err
	}
	defer func() { _ = rows.Close() }()
	list := []T{}
	if err := s.db.ScanRows(ctx, rows, &list); err != nil {
		return nil, err
	}
	return list, rows.Err()
}

// one returns a query's first row, or press.ErrNotFound.
func one[T any](ctx context.Context, s *Store, query string, args ...any) (T, error) {
	list, err := all[T](ctx, s, query, args...)
	if err == nil && len(list) > 0 {
		return list[0], nil
	}
	var none T
	if err == nil {
		err = press.ErrNotFound
	}
	return none, err
}

// orNone turns press.ErrNotFound into the zero value.
func orNone[T any](value T, err error) (T, error) {
	if errors.Is(err, press.ErrNotFound) {
		err = nil
	}
	return value, err
}

// named gives a press.ErrNotFound the message that a user should read.
func named(err error, format string, args ...any) error {
	if errors.Is(err, press.ErrNotFound) {
		return press.NotFoundf(format, args...)
	}
	return err
}

func nullTime(t time.Time) sql.NullTime { return sql.NullTime{Time: t, Valid: !t.IsZero()} }

func trailJSON(trail press.Trail) []byte {
	if len(trail.Hops) == 0 {
		return nil
	}
	encoded, _ := json.Marshal(trail) // strings and a boolean cannot fail
	return encoded
}

// list keeps a nil slice from being stored as NULL.
func list[T any](values []T) []T {
	if values == nil {
		return []T{}
	}
	return values
}
