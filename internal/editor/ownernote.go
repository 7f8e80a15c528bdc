package editor

import (
	"context"
	"slices"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/registerdb"
)

const maxOwnershipNote = 1000

// NewOwnershipNote is a public note on a chain.
type NewOwnershipNote struct {
	Text      string `json:"text" example:"La rédaction a un droit de veto sur la nomination de son directeur."`
	About     string `json:"about,omitempty" doc:"An owner in the chain, whose every card then shows the note. By default, the outlet."`
	SourceURL string `json:"source_url" doc:"Where it can be checked."`
	AsOf      string `json:"as_of,omitempty" format:"date" doc:"By default, today."`
	Reason    string `json:"reason,omitempty"`
}

// AddOwnershipNote publishes a note under an outlet's chain.
func (e Editor) AddOwnershipNote(ctx context.Context, slug string, given NewOwnershipNote) error {
	words, err := required("the note", given.Text, maxOwnershipNote)
	if err != nil {
		return err
	}
	source, err := sourceAddress(given.SourceURL)
	if err != nil {
		return err
	}
	asOf, err := e.dayOrNow(given.AsOf)
	if err != nil {
		return err
	}
	return e.changeChain(ctx, slug, func(e txEditor, chain editedChain) error {
		note := press.OwnershipNote{About: chain.ownerNamed(given.About), Text: words, SourceURL: string(source), AsOf: asOf}
		switch {
		case note.About != "":
			note.AboutSlug = press.OwnerSlug(note.About)
		case given.About == "", chain.namesOutlet(given.About):
			note.OutletID = chain.ID
		default:
			return press.Invalidf("%q is neither the outlet nor an owner in its chain", given.About)
		}
		if err := registerdb.AddOwnershipNote(ctx, e.tx, note); err != nil {
			return err
		}
		return e.record("add ownership note", slug, words, given.Reason)
	})
}

// RemoveOwnershipNote takes one of a card's notes off every card that shows it.
func (e Editor) RemoveOwnershipNote(ctx context.Context, slug string, id int64, reason string) error {
	return e.changeChain(ctx, slug, func(e txEditor, chain editedChain) error {
		at := slices.IndexFunc(chain.OwnershipNotes, func(note press.OwnershipNote) bool { return note.ID == id })
		if at < 0 {
			return press.NotFoundf("the chain of %s has no note %d", slug, id)
		}
		if err := registerdb.RemoveOwnershipNote(ctx, e.tx, id); err != nil {
			return err
		}
		return e.record("remove ownership note", slug, chain.OwnershipNotes[at].Text, reason)
	})
}
