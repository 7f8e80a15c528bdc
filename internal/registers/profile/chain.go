package profile

import (
	"context"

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
	entries, err := registerdb.EnteredStakes(ctx, tx, 0)
	if err != nil {
		return err
	}
	entered := map[int64][]press.EnteredStake{}
	for _, entry := range entries {
		entered[entry.OutletID] = append(entered[entry.OutletID], entry)
	}
	graph := ownership.NewGraph(data)
	titles, err := matchTitles(ctx, tx, outlets, graph.Media(), index)
	if err != nil {
		return err
	}
	var profiles []registers.Profile
	for _, outlet := range outlets {
		profile := registers.Profile{OutletID: outlet.ID, Registration: outlet.Registration}
		profile.Ownership, profile.FinalOwners = graph.Chain(describe(outlet, titles[outlet.ID], entered[outlet.ID]))
		if profile.Registration != nil || len(profile.Ownership) > 0 {
			profiles = append(profiles, profile)
		}
	}
	return registerdb.ReplaceProfiles(ctx, tx, profiles)
}

func describe(outlet registers.OutletIdentity, title string, entries []press.EnteredStake) ownership.Outlet {
	described := ownership.Outlet{Name: outlet.Name, MediaName: title}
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
	for _, entry := range entries {
		stake, list := press.Stake{}, &described.Struck
		if entry.Stake != nil {
			stake, list = *entry.Stake, &described.Entered
		}
		stake.Owner, stake.Owned = entry.Owner, entry.Owned
		if entry.Owned == "" {
			stake.Owned = outlet.Name
		}
		*list = append(*list, stake)
	}
	return described
}
