package profile

import (
	"context"
	"slices"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/registers/attribution"
	"github.com/kiosque/kiosque/internal/registers/ownership"
	"github.com/kiosque/kiosque/internal/store/pg"
	"github.com/kiosque/kiosque/internal/store/registerdb"
)

// saveProfiles works out every outlet's ownership, and stores the profiles.
func saveProfiles(ctx context.Context, tx *pg.Tx, outlets []registers.OutletIdentity, index *attribution.Index) error {
	data, err := registerdb.OwnershipData(ctx, tx)
	if err != nil {
		return err
	}
	entries, err := registerdb.EnteredStakes(ctx, tx)
	if err != nil {
		return err
	}
	notes, err := registerdb.OwnershipNotes(ctx, tx)
	if err != nil {
		return err
	}
	graph := ownership.NewGraph(data, entries...)
	titles, err := matchTitles(ctx, tx, outlets, graph.Media(), index)
	if err != nil {
		return err
	}
	var profiles []registers.Profile
	for _, outlet := range outlets {
		chain := graph.Chain(describe(outlet, titles[outlet.ID]))
		profile := registers.Profile{
			OutletID: outlet.ID, Registration: outlet.Registration, Notes: notesOn(outlet.ID, chain, notes),
			Ownership: chain.Stakes, Owners: chain.Owners, FinalOwners: chain.Final, MainOwner: chain.Main,
		}
		if profile.Registration != nil || len(profile.Ownership) > 0 || len(profile.Notes) > 0 {
			profiles = append(profiles, profile)
		}
	}
	if err := registerdb.ReplaceHoldings(ctx, tx, profiles); err != nil {
		return err
	}
	return registerdb.ReplaceProfiles(ctx, tx, profiles)
}

// notesOn returns the notes about an outlet, and about any owner in its chain.
func notesOn(outletID int64, chain ownership.Chain, notes []press.OwnershipNote) []press.OwnershipNote {
	var found []press.OwnershipNote
	for _, note := range notes {
		if note.OutletID == outletID || slices.ContainsFunc(chain.Owners, func(o press.FinalOwner) bool { return o.Slug == note.AboutSlug }) {
			found = append(found, note)
		}
	}
	return found
}

func describe(outlet registers.OutletIdentity, title string) ownership.Outlet {
	described := ownership.Outlet{ID: outlet.ID, Name: outlet.Name, MediaName: title}
	fact := press.Sheet(outlet.Observations)[press.FactShareholders]
	for _, holder := range fact.Value.Holders {
		stake := press.Stake{
			Owner: ownerName(holder.Name, outlet.Name), Owned: outlet.Name, Percent: holder.Percent, Relation: press.RelationHolds,
			Source: "legal_notice", SourceURL: fact.SourceURL, AsOf: fact.CheckedAt,
		}
		if fact.Origin == press.OriginEditor {
			stake.Source = string(press.OriginEditor)
		}
		described.Notice = append(described.Notice, stake)
	}
	return described
}
