package pg

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/jackc/pgx/v5/pgtype"

	"github.com/kiosque/kiosque/internal/press"
)

// Exec runs a statement.
func Exec(ctx context.Context, db Writer, query string, args Args) error {
	_, err := Count(ctx, db, query, args)
	return err
}

// Count runs a statement and returns how many rows it touched.
func Count(ctx context.Context, db Writer, query string, args Args) (n int, err error) {
	c := db.session()
	if answer, err := c.batcher.do(ctx, query, args); !errors.Is(err, errRunAlone) {
		return answer.touched, err
	}
	err = c.retryDeadlocks(ctx, func() error {
		n, err = Touched(c.conn.ExecContext(ctx, query, prepared(args)...))
		return err
	})
	return n, err
}

// Touched turns the result of a statement into the number of rows that it touched.
func Touched(result sql.Result, err error) (int, error) {
	if err != nil {
		return 0, err
	}
	n, err := result.RowsAffected()
	return int(n), err
}

// All returns a query's rows, and an empty list rather than nil, which JSON would show as null.
func All[T any](ctx context.Context, db Reader, query string, args Args) (list []T, err error) {
	c := db.session()
	if answer, err := c.batcher.do(ctx, query, args); err == nil {
		return scanAnswer[T](c.bun, answer)
	} else if !errors.Is(err, errRunAlone) {
		return nil, err
	}
	err = c.retryDeadlocks(ctx, func() error {
		rows, err := c.conn.QueryContext(ctx, query, prepared(args)...)
		if err != nil {
			return err
		}
		defer func() { _ = rows.Close() }()
		list = []T{}
		if err := c.bun.ScanRows(ctx, rows, &list); err != nil {
			return err
		}
		return rows.Err()
	})
	if err != nil {
		return nil, err
	}
	return list, nil
}

// Each hands a query's rows to use one at a time, so that they need not fit in memory. T is a struct.
func Each[T any](ctx context.Context, db Reader, query string, args Args, use func(T)) error {
	c := db.session()
	rows, err := c.conn.QueryContext(ctx, query, args)
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }()
	for rows.Next() {
		var row T
		if err := c.bun.ScanRow(ctx, rows, &row); err != nil {
			return err
		}
		use(row)
	}
	return rows.Err()
}

// One returns a query's first row, or press.ErrNotFound.
func One[T any](ctx context.Context, db Reader, query string, args Args) (T, error) {
	list, err := All[T](ctx, db, query, args)
	if err == nil && len(list) > 0 {
		return list[0], nil
	}
	var none T
	if err == nil {
		err = press.ErrNotFound
	}
	return none, err
}

func isNotFound(err error) bool {
	return errors.Is(err, press.ErrNotFound) || errors.Is(err, sql.ErrNoRows)
}

// OrNone turns the error of a query that found no row into the zero value.
func OrNone[T any](value T, err error) (T, error) {
	if isNotFound(err) {
		err = nil
	}
	return value, err
}

// NotFoundf turns the error of a query that found no row into a press.ErrNotFound that a user can read.
func NotFoundf(err error, format string, args ...any) error {
	if isNotFound(err) {
		return press.NotFoundf(format, args...)
	}
	return err
}

// NullTime stores the zero time as NULL.
func NullTime(t time.Time) sql.NullTime { return sql.NullTime{Time: t, Valid: !t.IsZero()} }

// Timestamp is [NullTime] for the elements of an array, which pgx then encodes without reflection.
func Timestamp(t time.Time) pgtype.Timestamptz {
	return pgtype.Timestamptz{Time: t, Valid: !t.IsZero()}
}

// NotNull keeps a nil slice from being stored as NULL.
func NotNull[T any](values []T) []T {
	if values == nil {
		return []T{}
	}
	return values
}

// Column returns one value of each row, as unnest takes them.
func Column[Row, Value any](rows []Row, of func(Row) Value) []Value {
	values := make([]Value, len(rows))
	for i, row := range rows {
		values[i] = of(row)
	}
	return values
}
