package editor

import (
	"context"
	"errors"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// ErrOvertaken says that nothing was changed, because a colleague's change came first. See [Editor.Since].
var ErrOvertaken = errors.New("a colleague changed the same thing meanwhile")

// Since returns an editor whose changes rest on what was read after [store.LastEdit] gave an id.
// If a colleague has changed the same thing since, they fail with ErrOvertaken.
func (e Editor) Since(lastEdit int64) Editor {
	e.seen = &lastEdit
	return e
}

// journal holds a transaction's lines of history until it ends.
type journal struct {
	edits []press.Edit
	// shared says that what is changed also shows under other subjects, as an owner does on several cards.
	shared bool
}

// record adds a line to the history of edits.
func (e txEditor) record(action, subject, detail, reason string) error {
	reason, err := bounded("the reason", reason, maxReason)
	if err != nil {
		return err
	}
	e.journal.edits = append(e.journal.edits, press.Edit{
		Author: e.author, Action: action, Subject: subject, Detail: press.Text(detail), Reason: press.Text(reason),
	})
	return nil
}

// closeJournal stores a transaction's lines. No colleague can commit between its check and this transaction's end.
func (e Editor) closeJournal(ctx context.Context, tx *pg.Tx, j *journal) error {
	if len(j.edits) == 0 {
		return nil
	}
	if err := store.RecordEdits(ctx, tx, j.edits); err != nil || e.seen == nil {
		return err
	}
	var subjects []string
	if !j.shared {
		subjects = pg.Column(j.edits, func(edit press.Edit) string { return edit.Subject })
	}
	missed, err := store.ColleaguesEdits(ctx, tx, e.author, *e.seen, subjects)
	if len(missed) > 0 {
		return ErrOvertaken
	}
	return err
}
