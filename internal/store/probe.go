package store

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/kiosque/kiosque/internal/store/pg"
)

var errProbed = errors.New("the probe is rolled back")

// ProbeStorage checks that a table can grow, and leaves nothing in it. The row fills a page,
// because a full disk still takes a small one wherever a page has room.
func ProbeStorage(ctx context.Context, db pg.Writer) error {
	err := db.InTx(ctx, func(tx *pg.Tx) error {
		if err := pg.Exec(ctx, tx, `INSERT INTO storage_probe VALUES (repeat('x', 7000))`, nil); err != nil {
			return err
		}
		return errProbed
	})
	if errors.Is(err, errProbed) {
		return nil
	}
	return err
}

// IsStorageFault reports whether an error says that the database can store nothing, whatever the statement.
func IsStorageFault(err error) bool {
	const diskFull, ioError, readOnly = "53100", "58030", "25006"
	cause, ok := errors.AsType[*pgconn.PgError](err)
	return ok && (cause.Code == diskFull || cause.Code == ioError || cause.Code == readOnly)
}
