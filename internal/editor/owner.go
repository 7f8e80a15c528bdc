package editor

import (
	"cmp"
	"context"
	"slices"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers/ownership"
	"github.com/kiosque/kiosque/internal/store/pg"
	"github.com/kiosque/kiosque/internal/store/registerdb"
)

// NewStake is a link of an ownership chain that an editor enters by hand.
type NewStake struct {
	Owner     string          `json:"owner,omitempty" example:"Groupe Sablier" doc:"It may be left out if kind is given."`
	Kind      press.OwnerKind `json:"kind,omitempty" enum:"staff,readers,association" doc:"For an independent outlet. With no percent, the owner has control."`
	Owned     string          `json:"owned,omitempty" doc:"An owner already in the chain. By default, the outlet."`
	Replaces  string          `json:"replaces,omitempty" doc:"A present owner of the same thing, whose link this one replaces."`
	Percent   *float64        `json:"percent,omitempty"`
	Controls  bool            `json:"controls,omitempty" doc:"The owner controls it, whatever its stake."`
	SourceURL string          `json:"source_url" doc:"Where it can be checked."`
	AsOf      string          `json:"as_of,omitempty" format:"date" doc:"By default, today."`
	Reason    string          `json:"reason,omitempty"`
}

// unnamedOwners name the bodies that have no name of their own. What they own follows in brackets,
// so that two papers held by their staff do not seem to have one owner.
var unnamedOwners = map[press.OwnerKind]string{
	press.OwnerStaff: "Les salariés", press.OwnerReaders: "Les lecteurs", press.OwnerAssociation: "Une association",
}

// EnterOwner adds a link, in place of what any source says of it. A link to a company shows on every card that reaches it.
func (e Editor) EnterOwner(ctx context.Context, slug string, given NewStake) error {
	stake, err := e.checkStake(given)
	if err != nil {
		return err
	}
	return e.changeChain(ctx, slug, func(e txEditor, chain editedChain) error {
		owner := given.Owner
		if given.Kind != "" && press.OwnerSlug(owner) == "" {
			owner = unnamedOwners[given.Kind]
		}
		if given.Kind != "" && press.OwnerSlug(owner) == press.OwnerSlug(unnamedOwners[given.Kind]) {
			owner += " (" + cmp.Or(given.Owned, chain.Name) + ")"
		}
		link, err := chain.link(owner, given.Owned)
		if err != nil {
			return err
		}
		if link.Owned != "" && chain.ownerNamed(link.Owned) == "" {
			return press.Invalidf("%q is neither the outlet nor an owner in its chain", link.Owned)
		}
		replaced := link
		replaced.Owner = cmp.Or(given.Replaces, link.Owner)
		holder := press.Holder{Name: link.Owner, Percent: stake.Percent}
		if err := checkTotal(append(chain.enteredBeside(link, replaced), holder)); err != nil {
			return err
		}
		if !replaced.SameLink(link) {
			if err := e.takeOut(ctx, chain, replaced, given.Reason); err != nil {
				return err
			}
		}
		link.Stake = &stake
		if err := e.overwrite(ctx, chain, link); err != nil {
			return err
		}
		detail := press.Value{Holders: []press.Holder{holder}}.String() + " of " + cmp.Or(link.Owned, slug)
		return e.record("enter owner", slug, detail, given.Reason)
	})
}

func (e Editor) checkStake(given NewStake) (stake press.Stake, err error) {
	stake = press.Stake{OwnerKind: given.Kind, Percent: given.Percent, Relation: press.RelationHolds, Source: string(press.OriginEditor)}
	if given.Kind != "" && !slices.Contains(press.OwnerKinds(), given.Kind) {
		return stake, press.Invalidf("%.40q is not staff, readers or association", given.Kind)
	}
	if given.Controls || (given.Kind != "" && given.Percent == nil) {
		stake.Relation = press.RelationControls
	}
	if err := checkPercent(given.Percent); err != nil {
		return stake, err
	}
	if stake.SourceURL, err = sourceAddress(given.SourceURL); err != nil {
		return stake, err
	}
	stake.AsOf, err = e.dayOrNow(given.AsOf)
	return stake, err
}

func (e Editor) dayOrNow(day string) (press.Time, error) {
	if day == "" {
		return press.Time{Time: e.db.Now()}, nil
	}
	return e.pastDay(day)
}

// WithdrawOwner undoes an editor's stake on a link if there is one, and otherwise strikes out what a
// source says of it. A link that is struck out already stays so.
func (e Editor) WithdrawOwner(ctx context.Context, slug, owner, owned, reason string) error {
	return e.changeChain(ctx, slug, func(e txEditor, chain editedChain) error {
		link, err := chain.link(owner, owned)
		if err != nil {
			return err
		}
		// One of two entries in conflict may be a strike, which must outlast the other.
		stakes := slices.DeleteFunc(chain.entriesOn(link), isStrike)
		if len(stakes) > 0 {
			return e.forget(ctx, chain, stakes, reason)
		}
		return e.takeOut(ctx, chain, link, reason)
	})
}

// RestoreOwner drops what editors said of a link, so that the sources have their say again.
func (e Editor) RestoreOwner(ctx context.Context, slug, owner, owned, reason string) error {
	return e.changeChain(ctx, slug, func(e txEditor, chain editedChain) error {
		link, err := chain.link(owner, owned)
		if err != nil {
			return err
		}
		if entries := chain.entriesOn(link); len(entries) > 0 {
			return e.forget(ctx, chain, entries, reason)
		}
		_, err = chain.stakeOf(link)
		return err
	})
}

// takeOut leaves a link on no card, whoever gave it.
func (e txEditor) takeOut(ctx context.Context, chain editedChain, link press.EnteredStake, reason string) error {
	entries := chain.entriesOn(link)
	stake, err := chain.stakeOf(link)
	switch {
	case err != nil && slices.ContainsFunc(entries, isStrike):
		return nil
	case err != nil:
		return err
	case len(entries) > 0 && !stake.Corrects:
		return e.forget(ctx, chain, entries, reason)
	}
	link.Owner = stake.Owner
	if err := e.overwrite(ctx, chain, link); err != nil {
		return err
	}
	return e.record("strike out owner", chain.Slug, link.Owner+" of "+cmp.Or(link.Owned, chain.Slug), reason)
}

// overwrite makes an entry the only one on its link.
func (e txEditor) overwrite(ctx context.Context, chain editedChain, entry press.EnteredStake) error {
	if err := registerdb.ForgetStakes(ctx, e.tx, chain.entriesOn(entry)); err != nil {
		return err
	}
	return registerdb.EnterStake(ctx, e.tx, entry)
}

// forget drops entries on one link.
func (e txEditor) forget(ctx context.Context, chain editedChain, entries []press.EnteredStake, reason string) error {
	if err := registerdb.ForgetStakes(ctx, e.tx, entries); err != nil {
		return err
	}
	return e.record("undo entry on owner", chain.Slug, entries[0].Owner+" of "+cmp.Or(entries[0].Owned, chain.Slug), reason)
}

func isStrike(entry press.EnteredStake) bool { return entry.Stake == nil }

// Settlement is an editor's choice among links that disagree.
type Settlement struct {
	Keep   string `json:"keep" doc:"The entered_on of the entries that are right." example:"courrier-du-levant"`
	Reason string `json:"reason,omitempty"`
}

// SettleOwners keeps one card's entries on who owns a company, and drops those that contradict them.
func (e Editor) SettleOwners(ctx context.Context, company string, choice Settlement) error {
	return e.inTx(ctx, func(e txEditor) error {
		if err := e.tx.Lock(ctx, pg.LockOwners); err != nil {
			return err
		}
		entries, err := registerdb.EnteredStakes(ctx, e.tx)
		if err != nil {
			return err
		}
		overruled := ownership.Overruled(entries, company, choice.Keep)
		if len(overruled) == 0 {
			return press.Invalidf("no link to %.100q that was entered on %.100q is in conflict", company, choice.Keep)
		}
		if err := registerdb.ForgetStakes(ctx, e.tx, overruled); err != nil {
			return err
		}
		var dropped press.Value
		for _, entry := range overruled {
			dropped.Holders = append(dropped.Holders, holderOf(entry))
		}
		return e.record("settle owners", choice.Keep, "dropped "+dropped.String()+" of "+overruled[0].Owned, choice.Reason)
	})
}
