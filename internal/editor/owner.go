package editor

import (
	"cmp"
	"context"
	"slices"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/carddb"
	"github.com/kiosque/kiosque/internal/store/registerdb"
	"github.com/kiosque/kiosque/internal/text"
)

// NewStake is a link of an ownership chain that an editor enters by hand.
type NewStake struct {
	Owner     string   `json:"owner" example:"Groupe Sablier"`
	Owned     string   `json:"owned,omitempty" doc:"A name already in the chain. By default, the outlet."`
	Percent   *float64 `json:"percent,omitempty"`
	Controls  bool     `json:"controls,omitempty" doc:"The owner controls it, with no figure known."`
	SourceURL string   `json:"source_url" doc:"Where it can be checked."`
	AsOf      string   `json:"as_of,omitempty" format:"date" doc:"By default, today."`
	Reason    string   `json:"reason,omitempty"`
}

// EnterOwner adds a link to an outlet's chain, in place of what any source says of that link.
func (e Editor) EnterOwner(ctx context.Context, slug string, given NewStake) (err error) {
	stake := press.Stake{
		Percent: given.Percent, Relation: press.RelationHolds,
		Source: string(press.OriginEditor), AsOf: press.Time{Time: e.db.Now()},
	}
	if given.Controls && given.Percent == nil {
		stake.Relation = press.RelationControls
	}
	if err := checkPercent(given.Percent); err != nil {
		return err
	}
	if stake.SourceURL, err = sourceAddress(given.SourceURL); err != nil {
		return err
	}
	if given.AsOf != "" {
		if stake.AsOf, err = e.pastDay(given.AsOf); err != nil {
			return err
		}
	}
	return e.changeLink(ctx, slug, given.Owner, given.Owned, func(e txEditor, entry press.EnteredStake, chain []press.Stake, _ bool) error {
		if entry.Owned != "" && !slices.ContainsFunc(chain, func(s press.Stake) bool { return sameName(s.Owner, entry.Owned) }) {
			return press.Invalidf("%q is neither the outlet nor an owner in its chain", entry.Owned)
		}
		holder := press.Holder{Name: entry.Owner, Percent: stake.Percent}
		if err := checkTotal(append(enteredBeside(entry, chain), holder)); err != nil {
			return err
		}
		entry.Stake = &stake
		if err := registerdb.EnterStake(ctx, e.tx, entry); err != nil {
			return err
		}
		detail := press.Value{Holders: []press.Holder{holder}}.String() + " of " + cmp.Or(entry.Owned, slug)
		return e.record(ctx, "enter owner", slug, detail, given.Reason)
	})
}

// enteredBeside returns the other owners that editors gave to what an entry owns. Those that a
// source gives do not count, since they may be what the editor is correcting.
func enteredBeside(entry press.EnteredStake, chain []press.Stake) []press.Holder {
	var holders []press.Holder
	for _, stake := range chain {
		sameOwned := sameName(stake.Owned, cmp.Or(entry.Owned, chain[0].Owned))
		if stake.Source == string(press.OriginEditor) && sameOwned && !sameName(stake.Owner, entry.Owner) {
			holders = append(holders, press.Holder{Name: stake.Owner, Percent: stake.Percent})
		}
	}
	return holders
}

// WithdrawOwner undoes an editor's entry on a link if there is one, and otherwise strikes out what a source says of it.
func (e Editor) WithdrawOwner(ctx context.Context, slug, owner, owned, reason string) error {
	return e.changeLink(ctx, slug, owner, owned, func(e txEditor, entry press.EnteredStake, chain []press.Stake, undone bool) error {
		detail := entry.Owner + " of " + cmp.Or(entry.Owned, slug)
		if undone {
			return e.record(ctx, "undo entry on owner", slug, detail, reason)
		}
		if !slices.ContainsFunc(chain, func(s press.Stake) bool { return isLink(s, entry, chain) }) {
			return press.NotFoundf("the chain of %s has no link from %q to %q", slug, entry.Owner, cmp.Or(entry.Owned, slug))
		}
		if err := registerdb.EnterStake(ctx, e.tx, entry); err != nil {
			return err
		}
		return e.record(ctx, "strike out owner", slug, detail, reason)
	})
}

// isLink reports whether a stake is the link that an entry is about. A chain's first stake is in the outlet itself.
func isLink(stake press.Stake, entry press.EnteredStake, chain []press.Stake) bool {
	return sameName(stake.Owner, entry.Owner) && sameName(stake.Owned, cmp.Or(entry.Owned, chain[0].Owned))
}

func sameName(a, b string) bool { return text.Fold(a) == text.Fold(b) }

// linkChange changes a link of an ownership chain. undone says that an earlier entry on it was dropped.
type linkChange func(e txEditor, entry press.EnteredStake, chain []press.Stake, undone bool) error

// changeLink drops any earlier entry on a link, then runs a change.
func (e Editor) changeLink(ctx context.Context, slug, owner, owned string, apply linkChange) (err error) {
	var entry press.EnteredStake
	if entry.Owner, err = required("the owner's name", owner, maxName); err != nil {
		return err
	}
	if entry.Owned, err = bounded("the name of what is owned", owned, maxName); err != nil {
		return err
	}
	return e.changeOutlet(ctx, slug, func(e txEditor, outlet press.Outlet) error {
		card, err := carddb.Card(ctx, e.tx, slug)
		if err != nil {
			return err
		}
		entry.OutletID = outlet.ID
		// The outlet is stored as "", so that the link outlives a change of its name.
		if sameName(entry.Owned, outlet.Name) {
			entry.Owned = ""
		}
		undone, err := registerdb.ForgetStake(ctx, e.tx, entry)
		if err != nil {
			return err
		}
		return apply(e, entry, card.Ownership, undone)
	})
}
