package store

import (
	"context"
	"time"

	"github.com/uptrace/bun"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

type editRow struct {
	bun.BaseModel `bun:"table:edits"`

	ID                      int64 `bun:",pk,autoincrement"`
	At                      time.Time
	Author, Action, Subject string
	Detail, Reason          press.Text
}

// RecordEdit adds a line to the record of who changed what.
func RecordEdit(ctx context.Context, db pg.Writer, edit press.Edit) error {
	_, err := db.NewInsert().Model(&editRow{
		At: db.Now(), Author: edit.Author, Action: edit.Action,
		Subject: edit.Subject, Detail: edit.Detail, Reason: edit.Reason,
	}).Exec(ctx)
	return err
}

// RecordEdits records the same edit for each of some outlets.
func RecordEdits(ctx context.Context, db pg.Writer, outlets []int64, edit press.Edit) error {
	return pg.Exec(ctx, db, `
		INSERT INTO edits (at, author, action, subject, detail, reason)
		SELECT @now, @author, @action, slug, @detail, @reason FROM outlets WHERE id = ANY(@outlets)`,
		pg.Args{
			"now": db.Now(), "outlets": outlets,
			"author": edit.Author, "action": edit.Action, "detail": edit.Detail, "reason": edit.Reason,
		})
}

// Edits returns up to limit edits, newest first. They are about one subject, unless that is "",
// and older than the edit whose id is before, unless that is 0.
func Edits(ctx context.Context, db pg.Reader, subject string, before int64, limit int) ([]press.Edit, error) {
	query := db.NewSelect().Model((*editRow)(nil)).Order("id DESC").Limit(int64(limit))
	if subject != "" {
		query.Where("subject = ?", subject)
	}
	if before != 0 {
		query.Where("id < ?", before)
	}
	edits := []press.Edit{}
	err := query.Scan(ctx, &edits)
	return edits, err
}

// LastEdit returns the id of the latest edit, or 0.
func LastEdit(ctx context.Context, db pg.Reader) (int64, error) {
	return pg.One[int64](ctx, db, `SELECT coalesce(max(id), 0) FROM edits`, pg.Args{})
}
