package editor

import (
	"cmp"
	"context"
	"slices"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/carddb"
	"github.com/kiosque/kiosque/internal/store/pg"
	"github.com/kiosque/kiosque/internal/store/registerdb"
)

// editedChain is the card from which an editor changes ownership, with all of editors' links.
type editedChain struct {
	press.Card
	entries []press.EnteredStake
}

// changeChain runs a change while no other editor can change any chain.
func (e Editor) changeChain(ctx context.Context, slug string, apply func(txEditor, editedChain) error) error {
	return e.inTx(ctx, func(e txEditor) error {
		if err := e.tx.Lock(ctx, pg.LockOwners); err != nil {
			return err
		}
		e.journal.shared = true
		return e.changeOutlet(ctx, slug, func(e txEditor, _ press.Outlet) error {
			card, err := carddb.Card(ctx, e.tx, slug)
			if err != nil {
				return err
			}
			entries, err := registerdb.EnteredStakes(ctx, e.tx)
			if err != nil {
				return err
			}
			return apply(e, editedChain{card, entries})
		})
	})
}

// link returns an entry, with no stake yet, on the link between two names. If an owner in the chain
// bears the outlet's name, that name means the owner, since the outlet needs none.
func (c editedChain) link(owner, owned string) (entry press.EnteredStake, err error) {
	if entry.Owner, err = bounded("the owner's name", owner, maxName); err != nil {
		return entry, err
	}
	if press.OwnerSlug(entry.Owner) == "" {
		return entry, press.Invalidf("%s is missing", "the owner's name")
	}
	if owned, err = bounded("the name of what is owned", owned, maxName); err != nil {
		return entry, err
	}
	company, itself := c.ownerNamed(owned), press.OwnerSlug(owned) == press.OwnerSlug(entry.Owner)
	switch {
	case owned == "", c.namesOutlet(owned) && (company == "" || itself):
		entry.OutletID = c.ID
	case itself:
		return entry, press.Invalidf("%q cannot be its own owner", owned)
	default:
		entry.Owned = cmp.Or(company, owned)
	}
	return entry, nil
}

// ownerNamed returns the chain's spelling of an owner's name, or "" if it has no such owner.
func (c editedChain) ownerNamed(name string) string {
	for _, stake := range c.Ownership {
		if stake.OwnerSlug == press.OwnerSlug(name) {
			return stake.Owner
		}
	}
	return ""
}

// namesOutlet reports whether a name is the outlet's, as the card or any source of its chain spells it.
func (c editedChain) namesOutlet(name string) bool {
	slug := press.OwnerSlug(name)
	return slug == press.OwnerSlug(c.Name) ||
		slices.ContainsFunc(c.Ownership, func(s press.Stake) bool { return s.OwnedSlug == "" && press.OwnerSlug(s.Owned) == slug })
}

// stakeOf returns what the card shows of a link.
func (c editedChain) stakeOf(link press.EnteredStake) (press.Stake, error) {
	for _, stake := range c.Ownership {
		if stake.OwnerSlug == press.OwnerSlug(link.Owner) && string(stake.OwnedSlug) == press.OwnerSlug(link.Owned) {
			return stake, nil
		}
	}
	return press.Stake{}, press.NotFoundf("the chain of %s has no link from %q to %q", c.Slug, link.Owner, cmp.Or(link.Owned, c.Slug))
}

func (c editedChain) entriesOn(link press.EnteredStake) []press.EnteredStake {
	return slices.DeleteFunc(slices.Clone(c.entries), func(entry press.EnteredStake) bool { return !entry.SameLink(link) })
}

// enteredBeside returns the other owners that editors gave to what a link owns. Those that a
// source gives do not count, since they may be what the editor is correcting.
func (c editedChain) enteredBeside(link, replaced press.EnteredStake) []press.Holder {
	var holders []press.Holder
	counted := map[string]bool{press.OwnerSlug(link.Owner): true, press.OwnerSlug(replaced.Owner): true}
	for _, entry := range c.entries {
		sameOwned := entry.OutletID == link.OutletID && press.OwnerSlug(entry.Owned) == press.OwnerSlug(link.Owned)
		if owner := press.OwnerSlug(entry.Owner); sameOwned && !counted[owner] {
			holders, counted[owner] = append(holders, holderOf(entry)), true
		}
	}
	return holders
}

func holderOf(entry press.EnteredStake) press.Holder {
	holder := press.Holder{Name: entry.Owner}
	if entry.Stake != nil {
		holder.Percent = entry.Stake.Percent
	}
	return holder
}
