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

// RecordEdit adds a line to the record of who changed what. An editor's lines go through [RecordEdits].
func RecordEdit(ctx context.Context, db pg.Writer, edit press.Edit) error {
	return insertEdits(ctx, db, []press.Edit{edit})
}

// RecordEdits adds an editor's lines, as the last write of their transaction. Editors take turns
// from here to the commit, so their lines become visible in the order of their ids.
func RecordEdits(ctx context.Context, tx *pg.Tx, edits []press.Edit) error {
	if err := tx.Lock(ctx, pg.LockHistory); err != nil {
		return err
	}
	return insertEdits(ctx, tx, edits)
}

func insertEdits(ctx context.Context, db pg.Writer, edits []press.Edit) error {
	rows := pg.Column(edits, func(edit press.Edit) editRow {
		return editRow{At: db.Now(), Author: edit.Author, Action: edit.Action, Subject: edit.Subject, Detail: edit.Detail, Reason: edit.Reason}
	})
	_, err := db.NewInsert().Model(&rows).Returning("NULL").Exec(ctx)
	return err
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

// LastEdit returns the id of the latest edit that is not the bot's, or 0.
func LastEdit(ctx context.Context, db pg.Reader) (int64, error) {
	return pg.One[int64](ctx, db, `SELECT coalesce(max(id), 0) FROM edits WHERE author <> @bot`, pg.Args{"bot": press.BotAuthor})
}

// ColleaguesEdits returns the latest changes that editors other than one have made after the edit
// with an id. They are about some subjects, unless those are nil.
func ColleaguesEdits(ctx context.Context, db pg.Reader, author string, after int64, subjects []string) ([]press.Edit, error) {
	const most = 50
	query := db.NewSelect().Model((*editRow)(nil)).
		Where("id > ?", after).
		Where("author NOT IN (?, ?) AND action <> 'refresh'", author, press.BotAuthor).
		Order("id DESC").Limit(most)
	if subjects != nil {
		query.Where("subject IN (?)", bun.List(subjects))
	}
	var edits []press.Edit
	err := query.Scan(ctx, &edits)
	return edits, err
}
