// Package editor holds every write that a person makes, once, for the command line, the API and
// the desk alike. Each write is checked, and recorded with its author in the same transaction.
package editor

import (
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
	store  pg.Writer
	author string
	// partOfMore says that this editor's writes are steps of a larger one.
	partOfMore bool
}

// New returns an editor whose changes are signed by author.
func New(s *pg.DB, author string) Editor { return Editor{store: s, author: author} }

// change is an editor within a transaction, who can take locks.
type change struct {
	Editor
	tx *pg.Tx
}

// write runs a change in a transaction, with an editor bound to it.
func (e Editor) write(ctx context.Context, apply func(change) error) error {
	err := e.store.InTx(ctx, func(tx *pg.Tx) error { return apply(change{Editor{store: tx, author: e.author, partOfMore: true}, tx}) })
	if err == nil {
		e.finish(ctx)
	}
	return err
}

// finish brings cards in line with a write at once, so that its author sees the effect.
func (e Editor) finish(ctx context.Context) {
	if !e.partOfMore {
		// The write stands whatever happens here. A worker does this again within seconds, and logs any fault.
		_ = profile.Update(ctx, e.store)
	}
}

// changeOutlet runs a change with the outlet locked.
func (e Editor) changeOutlet(ctx context.Context, slug string, apply func(change, press.Outlet) error) error {
	return e.write(ctx, func(e change) error {
		outlet, err := store.LockedOutlet(ctx, e.tx, slug)
		if err != nil {
			return err
		}
		return apply(e, outlet)
	})
}

func (e Editor) record(ctx context.Context, action, subject, detail, reason string) error {
	reason, err := bounded("the reason", reason, maxReason)
	if err != nil {
		return err
	}
	return store.RecordEdit(ctx, e.store, press.Edit{
		Author: e.author, Action: action, Subject: subject, Detail: press.Text(detail), Reason: press.Text(reason),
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
