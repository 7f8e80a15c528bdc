package grouping

import (
	"cmp"
	"maps"
	"slices"
)

// report gives ids to the groups that changed, and returns what must be stored.
func report(changed [levels][]*group, copies []*article, newID func() int64) Changes {
	var changes Changes
	moved := map[int64]*article{}
	for _, a := range copies {
		moved[a.id] = a
	}
	for _, groups := range changed {
		ids, merges := assignIDs(groups, newID)
		changes.Merges = append(changes.Merges, merges...)
		for _, g := range groups {
			for _, a := range g.articles {
				if a.ids[g.level] != ids[g] {
					a.ids[g.level], moved[a.id] = ids[g], a
				}
			}
		}
	}
	for _, id := range slices.Sorted(maps.Keys(moved)) {
		a := moved[id]
		changes.Placements = append(changes.Placements, Placement{Article: id, Groups: a.ids, Fixed: a.fixed, CopyOf: a.copyOf})
	}
	return changes
}

// claim is a group's right to a former id: so many of its articles had it.
type claim struct {
	group    *group
	id       int64
	articles int
}

// assignIDs lets each former id go to the group that has most of its articles, so that links keep
// their meaning. A group that inherits several keeps the best supported, and the others lead to it.
func assignIDs(groups []*group, newID func() int64) (map[*group]int64, []Merge) {
	ids, settled, holders := map[*group]int64{}, map[int64]bool{}, map[int64]int{}
	var claims []claim
	for _, g := range groups {
		counts := map[int64]int{}
		for _, a := range g.articles {
			counts[a.ids[g.level]]++
			holders[a.ids[g.level]]++
		}
		delete(counts, 0)
		for id, n := range counts {
			claims = append(claims, claim{g, id, n})
		}
		if id := g.fixed[g.level]; id != 0 {
			ids[g], settled[id] = id, true
		}
	}
	slices.SortStableFunc(claims, func(a, b claim) int { return cmp.Or(cmp.Compare(b.articles, a.articles), cmp.Compare(a.id, b.id)) })
	var merges []Merge
	for _, c := range claims {
		// An article that is alone in the window keeps its id if its companions have only grown old.
		if settled[c.id] || (len(c.group.articles) == 1 && holders[c.id] > 1) {
			continue
		}
		settled[c.id] = true
		if heir := ids[c.group]; heir != 0 {
			merges = append(merges, Merge{Level: c.group.level, From: c.id, Into: heir})
		} else {
			ids[c.group] = c.id
		}
	}
	for _, g := range groups {
		if ids[g] == 0 && len(g.articles) > 1 {
			ids[g] = newID()
		}
	}
	return ids, merges
}
