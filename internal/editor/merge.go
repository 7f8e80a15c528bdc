package editor

import (
	"context"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/carddb"
	"github.com/kiosque/kiosque/internal/store/registerdb"
)

// Merge folds one outlet into another, which takes its feeds, its articles, its editors' entries,
// and its names as aliases. Its slug and its addresses then lead to the other.
func (e Editor) Merge(ctx context.Context, fromSlug, intoSlug, reason string) error {
	return e.transfer(ctx, fromSlug, intoSlug, func(e txEditor, from, into press.Outlet) (err error) {
		merged := into
		names := from.Aliases
		if from.Named && from.Name != into.Name {
			names = append(names, from.Name)
		}
		if merged.Aliases, err = mergeAliases(into.Aliases, names); err != nil {
			return err
		}
		if err := e.update(ctx, into, merged, reason); err != nil {
			return err
		}
		if err := store.TransferFeeds(ctx, e.tx, from, into, 0); err != nil {
			return err
		}
		if err := e.transferChoices(ctx, from, into); err != nil {
			return err
		}
		if err := store.Redirect(ctx, e.tx, from, into); err != nil {
			return err
		}
		if err := store.DeleteOutlet(ctx, e.tx, from.ID); err != nil {
			return err
		}
		if err := e.record("merge", fromSlug, "into "+intoSlug, reason); err != nil {
			return err
		}
		return e.record("merge", intoSlug, "from "+fromSlug, reason)
	})
}

// transferChoices gives an outlet what editors chose for another, wherever it has no choice of its own.
func (e txEditor) transferChoices(ctx context.Context, from, into press.Outlet) error {
	if err := carddb.TransferEntries(ctx, e.tx, from, into); err != nil {
		return err
	}
	if err := carddb.TransferPages(ctx, e.tx, from, into); err != nil {
		return err
	}
	if err := carddb.TransferVerdicts(ctx, e.tx, from, into); err != nil {
		return err
	}
	return registerdb.TransferReviews(ctx, e.tx, from, into)
}

// transfer runs a change with two outlets locked.
func (e Editor) transfer(ctx context.Context, fromSlug, toSlug string, apply func(e txEditor, from, to press.Outlet) error) error {
	if fromSlug == toSlug {
		return press.Invalidf("%s is both the source and the destination", fromSlug)
	}
	return e.inTx(ctx, func(e txEditor) error {
		outlets, err := store.LockOutlets(ctx, e.tx, fromSlug, toSlug)
		if err != nil {
			return err
		}
		from, to := outlets[0], outlets[1]
		if err := e.checkNotBarred(ctx, from); err != nil {
			return err
		}
		return apply(e, from, to)
	})
}
