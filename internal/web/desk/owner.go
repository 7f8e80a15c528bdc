package desk

import (
	"slices"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers/ownership"
	"github.com/kiosque/kiosque/internal/store/registerdb"
)

type ownersPage struct {
	sheet
	Titles    []press.TitleMatch
	Struck    []press.EnteredStake
	Conflicts []press.OwnerConflict
	// Overstated are the names whose owners hold over 100 % in all.
	Overstated []string
	// Records are the registers', private ones included.
	Records []press.Company
}

func showOwners(v *visit, card press.Card) error {
	entered, err := registerdb.EnteredStakes(v.ctx, v.Store)
	if err != nil {
		return err
	}
	records, err := registerdb.Companies(v.ctx, v.Store, card.ID)
	if err != nil {
		return err
	}
	titles, err := registerdb.TitleMatches(v.ctx, v.Store, card.ID)
	if err != nil {
		return err
	}
	return show(v, "owners", ownersPage{
		sheet: sheetOf(card, "owners"), Titles: titles, Struck: struckIn(card, entered), Records: records, Overstated: ownership.Overstated(card.Ownership),
		Conflicts: keep(ownership.Conflicts(entered), func(c press.OwnerConflict) bool { return hasOwner(card, c.Slug) }),
	})
}

// struckIn returns the links that editors struck out of a card's chain, from whichever card.
func struckIn(card press.Card, entered []press.EnteredStake) []press.EnteredStake {
	return keep(entered, func(e press.EnteredStake) bool {
		return e.Stake == nil && (e.OutletID == card.ID || hasOwner(card, press.OwnerSlug(e.Owned)))
	})
}

func hasOwner(card press.Card, slug string) bool {
	return slices.ContainsFunc(card.Ownership, func(s press.Stake) bool { return s.OwnerSlug == slug })
}

func (v *visit) ownerConflicts() ([]press.OwnerConflict, error) {
	entered, err := registerdb.EnteredStakes(v.ctx, v.Store)
	return ownership.Conflicts(entered), err
}
