package desk

import (
	"cmp"
	"slices"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/registerdb"
)

type ownersPage struct {
	sheet
	Titles []press.TitleMatch
	Struck []press.EnteredStake
	// Records are the registers', private ones included.
	Records []press.Company
}

func showOwners(v *visit, card press.Card) error {
	entered, err := registerdb.EnteredStakes(v.ctx, v.Store, card.ID)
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
	struckOut := keep(entered, func(e press.EnteredStake) bool { return e.Stake == nil })
	return show(v, "owners", ownersPage{sheetOf(card, "owners"), titles, struckOut, records})
}

// enterOwner adds a link to the chain or, if the query names one, replaces it.
func enterOwner(v *visit, card press.Card) error {
	var link press.Stake
	holdings := []string{card.Name}
	for _, stake := range card.Ownership {
		if !slices.Contains(holdings, stake.Owner) {
			holdings = append(holdings, stake.Owner)
		}
		if stake.Owner == v.query("owner") && stake.Owned == v.query("owned") {
			link = stake
		}
	}
	owned, percent := field{Name: "owned", Type: "select", Required: true}, field{Name: "percent"}
	for _, name := range holdings {
		owned.Options = append(owned.Options, option{Value: name, Text: name, Chosen: name == cmp.Or(link.Owned, card.Name)})
	}
	// "More than 50 %" must not come back as exactly 50.
	if link.Percent != nil && link.Relation == press.RelationHolds {
		percent.Value = formatNumber(*link.Percent)
	}
	f := outletForm("owner", card, field{Name: "owner", Required: true, Value: link.Owner}, owned, percent,
		checkbox("controls", link.Relation == press.RelationControls), field{Name: "source_url", Required: true}, field{Name: "as_of", Type: "date"})
	f.Back += "/owners"
	return v.change(f, func(in input) (err error) {
		stake := editor.NewStake{
			Owner: in.Get("owner"), Owned: in.Get("owned"), Controls: in.Has("controls"),
			SourceURL: in.text("source_url"), AsOf: in.text("as_of"), Reason: in.reason(),
		}
		if stake.Percent, err = in.number("percent"); err != nil {
			return err
		}
		return v.editor.EnterOwner(v.ctx, card.Slug, stake)
	})
}

func withdrawOwner(v *visit, card press.Card) error {
	f := outletForm("unlink", card)
	f.Back += "/owners"
	f.Subject = v.query("owner") + " → " + cmp.Or(v.query("owned"), card.Name)
	if v.query("restore") != "" {
		f.Key = "relink"
	}
	return v.change(f, func(in input) error {
		return v.editor.WithdrawOwner(v.ctx, card.Slug, v.query("owner"), v.query("owned"), in.reason())
	})
}
