// Package editor holds every write that a person makes, once, for the command line, the API and
// the desk alike. Each write is checked, and recorded with its author in the same transaction.
package editor

import (
	"cmp"
	"context"
	"unicode/utf8"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers/profile"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/pg"
	"github.com/kiosque/kiosque/internal/text"
)

const (
	maxName   = 200
	maxReason = 2000
)

// Editor makes changes in one person's name.
type Editor struct {
	db     pg.Writer
	author string
	// nested says that this editor's writes are steps of a larger one, which updates the profiles at its end.
	nested bool
	// journal is that of the transaction which db is, or nil.
	journal *journal
	// seen is the id of the last edit that its author can have taken into account, if that matters.
	seen *int64
}

// New returns an editor whose changes are signed by author.
func New(db *pg.DB, author string) Editor { return Editor{db: db, author: author} }

// txEditor is an editor inside a transaction, who can take locks and record edits. The methods of
// Editor that it inherits join that transaction.
type txEditor struct {
	Editor
	tx *pg.Tx
}

// inTx runs apply in a transaction, and again after a deadlock. Callers give its parameter the name
// of their own receiver, so that nothing inside can use the outer editor by mistake.
func (e Editor) inTx(ctx context.Context, apply func(txEditor) error) error {
	err := e.db.InTx(ctx, func(tx *pg.Tx) error {
		inside := Editor{db: tx, author: e.author, nested: true, journal: cmp.Or(e.journal, &journal{})}
		if err := apply(txEditor{inside, tx}); err != nil || e.journal != nil {
			return err
		}
		return e.closeJournal(ctx, tx, inside.journal)
	})
	if err == nil {
		e.UpdateCards(ctx)
	}
	return err
}

// UpdateCards brings cards in line with all that is stored. Each write ends with it, so that its author sees the effect.
func (e Editor) UpdateCards(ctx context.Context) {
	if !e.nested {
		// A fault here must stop no edit. A worker does this again within seconds, and logs any fault.
		_ = profile.Update(ctx, e.db)
	}
}

// changeOutlet runs a change with the outlet locked.
func (e Editor) changeOutlet(ctx context.Context, slug string, apply func(txEditor, press.Outlet) error) error {
	return e.inTx(ctx, func(e txEditor) error {
		outlet, err := store.LockedOutlet(ctx, e.tx, slug)
		if err != nil {
			return err
		}
		return apply(e, outlet)
	})
}

// bounded cleans a person's text, and refuses it rather than cut it if it is too long.
func bounded(what, value string, limit int) (string, error) {
	value = text.Clean(value)
	if utf8.RuneCountInString(value) > limit {
		return "", press.Invalidf("%s is longer than %d characters", what, limit)
	}
	return value, nil
}

// required is bounded, for a text that cannot be empty.
func required(what, value string, limit int) (string, error) {
	value, err := bounded(what, value, limit)
	if err == nil && value == "" {
		err = press.Invalidf("%s is missing", what)
	}
	return value, err
}
