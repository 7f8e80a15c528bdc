package store

import (
	"context"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// RecordEdit adds a line to the record of who changed what.
func RecordEdit(ctx context.Context, db pg.Writer, edit press.Edit) error {
	return pg.Exec(ctx, db, `INSERT INTO edits (at, author, action, subject, detail, reason) VALUES ($1, $2, $3, $4, $5, $6)`,
		db.Now(), edit.Author, edit.Action, edit.Subject, edit.Detail, edit.Reason)
}

// Edits returns up to limit edits older than the one with id before (0: the newest), about one
// subject or, if subject is "", any.
func Edits(ctx context.Context, db pg.Reader, subject string, before int64, limit int) ([]press.Edit, error) {
	return pg.All[press.Edit](ctx, db, `
		SELECT id, at, author, action, subject, detail, reason FROM edits
		WHERE $1 IN ('', subject) AND ($2::bigint = 0 OR id < $2) ORDER BY id DESC LIMIT $3`, subject, before, limit)
}

// RecordEdits records the same edit for each of some outlets.
func RecordEdits(ctx context.Context, db pg.Writer, outlets []int64, edit press.Edit) error {
	return pg.Exec(ctx, db, `
		INSERT INTO edits (at, author, action, subject, detail, reason) SELECT $1, $2, $3, slug, $5, $6 FROM outlets WHERE id = ANY($4)`,
		db.Now(), edit.Author, edit.Action, outlets, edit.Detail, edit.Reason)
}
