package ownership

import (
	"cmp"
	"maps"
	"slices"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
)

// Graph is the open data and editors' links, indexed. It is safe for concurrent use.
type Graph struct {
	ofMedia     map[string][]press.Stake // by the outlet's exact name
	ofCompanies map[string][]press.Stake // by the company's slug
	spelling    map[string]string        // owners' names, by slug
	entered     map[target][]press.EnteredStake
}

// target is what is owned: an outlet, or a company by its slug. So a company may bear an outlet's name.
type target struct {
	outletID int64
	company  string
}

// Outlet is what is known of an outlet's owners besides the graph.
type Outlet struct {
	ID        int64
	Name      string
	MediaName string        // its name among Graph.Media, if any
	Notice    []press.Stake // shareholders from its legal notice
}

// Chain is who owns an outlet. None of its lists is nil.
type Chain struct {
	Stakes []press.Stake      // from the outlet upward
	Owners []press.FinalOwner // at every level
	// Final are the owners with no known owner, so a closed cycle has none. Main comes first.
	Final []press.FinalOwner
	Main  *press.FinalOwner
}

// NewGraph indexes the data, with what editors have said of it.
func NewGraph(data registers.OwnershipData, entries ...press.EnteredStake) *Graph {
	g := &Graph{map[string][]press.Stake{}, map[string][]press.Stake{}, map[string]string{}, map[target][]press.EnteredStake{}}
	for _, entry := range withoutDisputedFigures(entries) {
		owned := target{entry.OutletID, press.OwnerSlug(entry.Owned)}
		g.entered[owned] = append(g.entered[owned], entry)
		if slug := press.OwnerSlug(entry.Owner); g.spelling[slug] == "" && entry.Stake != nil {
			g.spelling[slug] = entry.Owner
		}
	}
	for _, name := range data.Media {
		g.ofMedia[name] = nil
	}
	for _, s := range data.Stakes {
		g.spelling[press.OwnerSlug(s.Owner)] = s.Owner
		if _, isOutlet := g.ofMedia[s.Owned]; isOutlet {
			g.ofMedia[s.Owned] = append(g.ofMedia[s.Owned], s)
		} else {
			company := press.OwnerSlug(s.Owned)
			g.ofCompanies[company] = append(g.ofCompanies[company], s)
		}
	}
	return g
}

// Media returns the names of the data's outlets, sorted.
func (g *Graph) Media() []string { return slices.Sorted(maps.Keys(g.ofMedia)) }

// Chain follows an outlet's owners upward. Each is visited once, however many paths cross it.
func (g *Graph) Chain(outlet Outlet) Chain {
	stakes := []press.Stake{}
	nodes := []*node{{name: outlet.Name}}
	bySlug := map[string]*node{}
	for i := 0; i < len(nodes); i++ {
		owned := nodes[i]
		for _, s := range g.stakesIn(owned, outlet) {
			if bySlug[s.OwnerSlug] == nil {
				bySlug[s.OwnerSlug] = &node{slug: s.OwnerSlug, name: cmp.Or(g.spelling[s.OwnerSlug], s.Owner)}
				nodes = append(nodes, bySlug[s.OwnerSlug])
			}
			owned.addOwner(bySlug[s.OwnerSlug], s)
			stakes = append(stakes, s)
		}
	}
	chain := weigh(nodes)
	chain.Stakes = stakes
	return chain
}

// stakesIn returns the links to a node: editors' first, then those of the sources that editors left alone.
func (g *Graph) stakesIn(owned *node, outlet Outlet) []press.Stake {
	published, entries := g.ofCompanies[owned.slug], g.entered[target{company: owned.slug}]
	if owned.slug == "" {
		published, entries = g.ofMedia[outlet.MediaName], g.entered[target{outletID: outlet.ID}]
		// The notice only stands in for the data: beside it, the same shares would count twice under two names.
		if len(published) == 0 {
			published = outlet.Notice
		}
	}
	var stakes []press.Stake
	kept := slices.Clone(published)
	for _, entry := range entries {
		sameOwner := func(s press.Stake) bool { return press.OwnerSlug(s.Owner) == press.OwnerSlug(entry.Owner) }
		kept = slices.DeleteFunc(kept, sameOwner)
		if entry.Stake != nil {
			stake := *entry.Stake
			stake.Owner, stake.Owned, stake.Corrects = entry.Owner, owned.name, slices.ContainsFunc(published, sameOwner)
			stakes = append(stakes, stake)
		}
	}
	stakes = distinct(append(stakes, kept...))
	for i := range stakes {
		stakes[i].OwnerSlug, stakes[i].OwnedSlug = press.OwnerSlug(stakes[i].Owner), press.Text(owned.slug)
	}
	// A company's shares in itself say nothing of who owns it.
	return slices.DeleteFunc(stakes, func(s press.Stake) bool { return s.OwnerSlug == "" || s.OwnerSlug == owned.slug })
}

// LostWith returns the owners that a chain reaches only through one of its links, above that link's own owner.
func LostWith(chain []press.Stake, removed press.Stake) []string {
	reached := map[press.Text]bool{"": true}
	for grown := true; grown; {
		grown = false
		for _, s := range chain {
			isRemoved := s.OwnerSlug == removed.OwnerSlug && s.OwnedSlug == removed.OwnedSlug
			if owner := press.Text(s.OwnerSlug); !isRemoved && reached[s.OwnedSlug] && !reached[owner] {
				reached[owner], grown = true, true
			}
		}
	}
	var lost []string
	for _, s := range chain {
		if !reached[press.Text(s.OwnerSlug)] && s.OwnerSlug != removed.OwnerSlug && !slices.Contains(lost, s.Owner) {
			lost = append(lost, s.Owner)
		}
	}
	return lost
}
