package profile

import (
	"context"
	"slices"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/registers/cppap"
	"github.com/kiosque/kiosque/internal/store/pg"
	"github.com/kiosque/kiosque/internal/store/registerdb"
	"github.com/kiosque/kiosque/internal/text/near"
)

// matchRegistrations stores which rows of the CPPAP's list each outlet may be, and returns each
// outlet's entry where it is exact or confirmed.
func matchRegistrations(ctx context.Context, tx *pg.Tx, outlets []registers.OutletIdentity) (map[int64]*press.Registration, error) {
	reviews, err := readReviews(ctx, tx, press.SourceCPPAP)
	if err != nil {
		return nil, err
	}
	var sites, chosen []string
	for _, outlet := range outlets {
		sites = append(sites, press.SiteOf(outlet.SiteURL))
		if id := reviews[outlet.ID].confirmed; id != "" {
			chosen = append(chosen, id)
		}
	}
	list, err := readEntries(ctx, tx, registerdb.RegistrationQuery{Sites: sites, IDs: chosen})
	if err != nil {
		return nil, err
	}
	entryOf := map[int64]*press.Registration{}
	var matches []press.TitleMatch
	var unsettled []registers.OutletIdentity
	for i, outlet := range outlets {
		review := reviews[outlet.ID]
		if entries := list.byID[review.confirmed]; review.confirmed != "" && len(entries) > 0 {
			entryOf[outlet.ID] = new(cppap.Standing(entries[0]))
			continue
		}
		entry, found := cppap.Match(list.bySite[sites[i]], outlet.SiteURL)
		if found = found && !slices.Contains(review.rejected, entry.ID); found {
			entryOf[outlet.ID] = &entry
			matches = append(matches, press.TitleMatch{OutletID: outlet.ID, Title: entry.ID, State: press.AttributionExact})
		}
		// An entry that has lapsed may have been followed by one at another address.
		if !found || !entry.Registered {
			unsettled = append(unsettled, outlet)
		}
	}
	candidates, err := nearRegistrations(ctx, tx, unsettled, entryOf)
	if err != nil {
		return nil, err
	}
	return entryOf, registerdb.ReplaceTitleMatches(ctx, tx, press.SourceCPPAP, append(matches, candidates...))
}

// nearRegistrations returns the registered rows that are on an outlet's site, at an address that
// is among its names, or under a title that is one of them, other than the entry that it has.
func nearRegistrations(ctx context.Context, tx *pg.Tx, outlets []registers.OutletIdentity, entryOf map[int64]*press.Registration) ([]press.TitleMatch, error) {
	var all registerdb.RegistrationQuery
	queries := make([]registerdb.RegistrationQuery, len(outlets))
	for i, outlet := range outlets {
		names := looseNames(outlet)
		queries[i].TitleKeys = near.Keys(names...)
		for _, name := range names {
			if address := "//" + press.HomeOf(name); !press.SharedHost(address) {
				queries[i].Sites = append(queries[i].Sites, press.SiteOf(address))
			}
		}
		all.Sites, all.TitleKeys = append(all.Sites, queries[i].Sites...), append(all.TitleKeys, queries[i].TitleKeys...)
	}
	list, err := readEntries(ctx, tx, all)
	if err != nil {
		return nil, err
	}
	var candidates []press.TitleMatch
	for i, outlet := range outlets {
		offered := map[string]bool{}
		if own := entryOf[outlet.ID]; own != nil {
			offered[own.ID] = true
		}
		for _, entry := range list.selected(queries[i]) {
			if entry.Registered && !offered[entry.ID] {
				offered[entry.ID] = true
				candidates = append(candidates, press.TitleMatch{OutletID: outlet.ID, Title: entry.ID, State: press.AttributionCandidate})
			}
		}
	}
	return candidates, nil
}

// entryIndex is a part of the CPPAP's list.
type entryIndex struct {
	bySite, byTitleKey, byID map[string][]press.Registration
}

func readEntries(ctx context.Context, tx *pg.Tx, query registerdb.RegistrationQuery) (entryIndex, error) {
	entries, err := registerdb.Registrations(ctx, tx, query)
	x := entryIndex{map[string][]press.Registration{}, map[string][]press.Registration{}, map[string][]press.Registration{}}
	for _, entry := range entries {
		if site := press.SiteOf("//" + entry.Address); site != "" {
			x.bySite[site] = append(x.bySite[site], entry)
		}
		key := near.Key(entry.Title)
		x.byTitleKey[key] = append(x.byTitleKey[key], entry)
		x.byID[entry.ID] = append(x.byID[entry.ID], entry)
	}
	return x, err
}

func (x entryIndex) selected(query registerdb.RegistrationQuery) []press.Registration {
	var entries []press.Registration
	for _, site := range query.Sites {
		entries = append(entries, x.bySite[site]...)
	}
	for _, key := range query.TitleKeys {
		entries = append(entries, x.byTitleKey[key]...)
	}
	return entries
}
