package ownership

import (
	"maps"
	"slices"

	"github.com/kiosque/kiosque/internal/press"
)

// Conflicts returns the companies of which two cards' entries say different things. Only links that
// were entered when each card had its own can conflict, since a new entry replaces the old on every card.
func Conflicts(entries []press.EnteredStake) []press.OwnerConflict {
	byCompany := migratedByCompany(entries)
	conflicts := []press.OwnerConflict{}
	for _, slug := range slices.Sorted(maps.Keys(byCompany)) {
		company := byCompany[slug]
		clashing := slices.DeleteFunc(slices.Clone(company), func(entry press.EnteredStake) bool {
			return !slices.ContainsFunc(company, func(other press.EnteredStake) bool { return company.clash(entry, other) })
		})
		if len(clashing) > 0 {
			conflicts = append(conflicts, press.OwnerConflict{Slug: slug, Name: clashing[0].Owned, Entries: clashing})
		}
	}
	return conflicts
}

// Overruled returns the entries on a company that must go if those of one card are right.
func Overruled(entries []press.EnteredStake, companySlug, card string) []press.EnteredStake {
	company := migratedByCompany(entries)[companySlug]
	return slices.DeleteFunc(slices.Clone(company), func(entry press.EnteredStake) bool {
		return !slices.ContainsFunc(company, func(kept press.EnteredStake) bool { return kept.EnteredOn == card && company.clash(entry, kept) })
	})
}

// companyEntries are about the owners of one company.
type companyEntries []press.EnteredStake

func migratedByCompany(entries []press.EnteredStake) map[string]companyEntries {
	byCompany := map[string]companyEntries{}
	for _, entry := range entries {
		if slug := press.OwnerSlug(entry.Owned); entry.EnteredOn != "" {
			byCompany[slug] = append(byCompany[slug], entry)
		}
	}
	return byCompany
}

func (c companyEntries) clash(a, b press.EnteredStake) bool {
	controls := func(s *press.Stake) bool { return s.Relation == press.RelationControls || majority(*s) }
	switch {
	case a.EnteredOn == b.EnteredOn:
		return false
	case a.Stake == nil || b.Stake == nil:
		return a.SameLink(b) && a.Stake != b.Stake
	case a.SameLink(b):
		return !sameTerms(*a.Stake, *b.Stake)
	default:
		return (controls(a.Stake) && controls(b.Stake)) || (a.Stake.Percent != nil && b.Stake.Percent != nil && c.overstated())
	}
}

// overstated counts each owner once, at the highest figure that it is given.
func (c companyEntries) overstated() bool {
	highest, total := map[string]float64{}, 0.0
	for _, entry := range c {
		if slug := press.OwnerSlug(entry.Owner); entry.Stake != nil && atLeast(*entry.Stake) > highest[slug] {
			total += atLeast(*entry.Stake) - highest[slug]
			highest[slug] = atLeast(*entry.Stake)
		}
	}
	return total > 100+tolerance
}

// withoutDisputedFigures keeps the links that are in conflict, but lets none claim a figure or control.
func withoutDisputedFigures(entries []press.EnteredStake) []press.EnteredStake {
	settled := slices.Clone(entries)
	for _, conflict := range Conflicts(entries) {
		for _, entry := range conflict.Entries {
			if entry.Stake != nil {
				stake := *entry.Stake
				stake.Relation, stake.Percent, stake.Disputed = press.RelationHolds, nil, true
				settled[slices.Index(entries, entry)].Stake = &stake
			}
		}
	}
	return settled
}
