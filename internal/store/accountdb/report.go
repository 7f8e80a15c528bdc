package accountdb

import (
	"context"

	"github.com/kiosque/kiosque/internal/store/pg"
)

// SaveImportReport stores the report of an import, which is a JSON document, and returns its id.
func SaveImportReport(ctx context.Context, db pg.Writer, report string) (int64, error) {
	return pg.One[int64](ctx, db, `INSERT INTO import_reports (imported_at, report) VALUES (@now, @report::text::json) RETURNING id`,
		pg.Args{"now": db.Now(), "report": report})
}

// ImportReport returns a stored report, or press.ErrNotFound.
func ImportReport(ctx context.Context, db pg.Reader, id int64) (string, error) {
	return pg.One[string](ctx, db, `SELECT report::text FROM import_reports WHERE id = @id`, pg.Args{"id": id})
}
