package main

import (
	"context"
	"fmt"
	"strconv"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/carddb"
)

type ownersCommand struct {
	Slug string `arg:"" optional:"" help:"An owner's slug. By default, all owners are listed."`
}

func (c ownersCommand) Run(ctx context.Context, a *app) error {
	if err := a.open(ctx); err != nil {
		return err
	}
	if c.Slug != "" {
		owner, err := carddb.Owner(ctx, a.store, c.Slug)
		if err != nil {
			return err
		}
		return show(a.out, owner, func(s *sheet) { describeOwner(s, owner) })
	}
	owners, err := carddb.Owners(ctx, a.store)
	if err != nil {
		return err
	}
	return show(a.out, owners, func(s *sheet) {
		s.row("SLUG", "NAME", "CONTROLS", "STAKES")
		for _, owner := range owners {
			s.row(owner.Slug, owner.Name, strconv.Itoa(len(owner.Controls.Outlets)), strconv.Itoa(len(owner.Stakes.Outlets)))
		}
	})
}

func describeOwner(s *sheet, owner press.OwnerRecord) {
	s.row(owner.Name)
	describeHoldings(s, "Controls", owner.Controls)
	describeHoldings(s, "Has a stake in", owner.Stakes)
	for _, note := range owner.Notes {
		s.row("", "Note: "+note.Text, "("+note.SourceURL+", "+day(note.AsOf)+")")
	}
}

func describeHoldings(s *sheet, heading string, holdings press.Holdings) {
	if len(holdings.Outlets) == 0 {
		return
	}
	s.heading(heading)
	for _, outlet := range holdings.Outlets {
		part := press.Value{Holders: []press.Holder{{Name: outlet.Name, Percent: outlet.Part.Percent}}}
		s.row("", part.String(), "("+outlet.Part.Source+", "+day(outlet.Part.AsOf)+")")
	}
	if holdings.Share != nil {
		s.row("", fmt.Sprintf("%.1f %% of the articles of the last %d days", 100**holdings.Share, press.OwnerShareDays))
	}
}
