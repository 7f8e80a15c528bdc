package store

import (
	"context"

	"github.com/kiosque/kiosque/internal/press"
)

// RecordEdit adds a line to the record of who changed what.
func (s *Store) RecordEdit(ctx context.Context, edit press.Edit) error {
	return s.exec(ctx, `INSERT INTO edits (at, author, action, subject, detail, reason) VALUES ($1, $2, $3, $4, $5, $6)`,
		s.now(), edit.Author, edit.Action, edit.Subject, edit.Detail, edit.Reason)
}

// Edits returns up to limit edits older than the one with id before (0: the newest), about one
// subject or, if subject is "", any.
func (s *Store) Edits(ctx context.Context, subject string, before int64, limit int) ([]press.Edit, error) {
	return all[press.Edit](ctx, s, `
		SELECT id, at, author, action, subject, detail, reason FROM edits
		WHERE $1 IN ('', subject) AND ($2::bigint = 0 OR id < $2) ORDER BY id DESC LIMIT $3`, subject, before, limit)
}

// RecordEdits records the same edit for each of some outlets.
func (s *Store) RecordEdits(ctx context.Context, outlets []int64, edit press.Edit) error {
	return s.exec(ctx, `
		INSERT INTO edits (at, author, action, subject, detail, reason) SELECT $1, $2, $3, slug, $5, $6 FROM outlets WHERE id = ANY($4)`,
		s.now(), edit.Author, edit.Action, outlets, edit.Detail, edit.Reason)
}
