package ownership

import (
	"cmp"
	"math"
	"slices"

	"github.com/kiosque/kiosque/internal/press"
)

// tolerance absorbs the error of adding and multiplying figures.
const tolerance = 1e-9

// node is the outlet or one of its owners, within one chain.
type node struct {
	slug, name string // the outlet has no slug
	kind       press.OwnerKind
	owners     []edge
	stated     float64 // the percentages of its owners, added up
	pending    int     // links from below that share does not count yet
	share      float64 // its part of the outlet, from 0 to 1
	inexact    bool    // a link below has no exact figure, so share means nothing
	// least and most bound the part of the outlet that it commands, from 0 to 1.
	least, most float64
	controls    bool
	oldest      *press.Stake // among the links between it and the outlet
}

type edge struct {
	owner *node
	stake press.Stake
}

func (n *node) addOwner(owner *node, s press.Stake) {
	n.owners = append(n.owners, edge{owner, s})
	owner.kind = cmp.Or(owner.kind, s.OwnerKind)
	owner.pending++
	n.stated += atLeast(s)
}

// overstated reports that the figures on a node cannot all be right.
func (n *node) overstated() bool { return n.stated > 100+tolerance }

// weigh takes the nodes of a chain, the outlet first, and works out each owner's part.
func weigh(nodes []*node) Chain {
	spreadShares(nodes[0])
	spreadControl(nodes[0])
	for _, n := range nodes {
		for _, e := range n.owners {
			e.owner.restOn(&e.stake)
		}
	}
	tops := slices.DeleteFunc(slices.Clone(nodes[1:]), func(n *node) bool { return len(n.owners) > 0 })
	slices.SortFunc(tops, func(a, b *node) int {
		if a.controls != b.controls {
			if a.controls {
				return -1
			}
			return 1
		}
		return cmp.Or(cmp.Compare(b.least, a.least), cmp.Compare(a.slug, b.slug))
	})
	chain := Chain{Owners: partsOf(nodes[1:]), Final: partsOf(tops)}
	if len(tops) > 0 && tops[0].leads(tops[1:]) {
		chain.Main = &chain.Final[0]
	}
	return chain
}

// leads reports whether an owner is the main one: it alone has control or, if nobody has, it
// commands more than any other whatever the missing figures may be.
func (n *node) leads(others []*node) bool {
	if n.controls {
		return !slices.ContainsFunc(others, func(other *node) bool { return other.controls })
	}
	return n.least > 0 && !slices.ContainsFunc(others, func(other *node) bool { return other.pending > 0 || other.most > n.least-tolerance })
}

func partsOf(nodes []*node) []press.FinalOwner {
	parts := make([]press.FinalOwner, len(nodes))
	for i, n := range nodes {
		parts[i] = press.FinalOwner{Slug: n.slug, Name: n.name, Kind: n.kind, Controls: n.controls, AsOf: n.oldest.AsOf, Source: n.oldest.Source}
		if !n.inexact && n.pending == 0 {
			parts[i].Percent = new(math.Round(n.share*1e6) / 1e4)
		}
	}
	return parts
}

// restOn notes that a node's part, and that of all above it, is no newer than a link.
func (n *node) restOn(s *press.Stake) {
	if n.oldest != nil && !s.AsOf.Before(n.oldest.AsOf.Time) {
		return
	}
	n.oldest = s
	for _, e := range n.owners {
		e.owner.restOn(s)
	}
}

// spreadShares passes each node's share up once it is complete. Nodes in or above a cycle stay pending.
func spreadShares(outlet *node) {
	outlet.share, outlet.least, outlet.most = 1, 1, 1
	for ready := []*node{outlet}; len(ready) > 0; ready = ready[1:] {
		n := ready[0]
		for _, e := range n.owners {
			percent, ok := exact(e.stake)
			e.owner.share += n.share * percent / 100
			e.owner.inexact = e.owner.inexact || n.inexact || !ok || n.overstated()
			least, most := n.commanded(e.stake)
			e.owner.least += n.least * least / 100
			e.owner.most += n.most * most / 100
			if e.owner.pending--; e.owner.pending == 0 {
				ready = append(ready, e.owner)
			}
		}
	}
}

// commanded bounds the percentage of a node that one of its stakes commands. Control commands all of it.
func (n *node) commanded(s press.Stake) (least, most float64) {
	unclaimed := 100 - n.stated
	switch {
	case s.Relation == press.RelationControls:
		return 100, 100
	case n.overstated():
		return 0, 100
	case s.Percent == nil:
		return 0, unclaimed
	case s.Relation == press.RelationLessThan:
		return 0, min(*s.Percent, unclaimed)
	case s.Relation == press.RelationMoreThan:
		return *s.Percent, *s.Percent + unclaimed
	default:
		return *s.Percent, *s.Percent
	}
}

func spreadControl(n *node) {
	n.controls = true
	for _, e := range n.owners {
		if !e.owner.controls && (e.stake.Relation == press.RelationControls || (majority(e.stake) && !n.overstated())) {
			spreadControl(e.owner)
		}
	}
}

func exact(s press.Stake) (percent float64, ok bool) {
	if s.Percent == nil || (s.Relation != press.RelationHolds && s.Relation != press.RelationControls) {
		return 0, false
	}
	return *s.Percent, true
}

func majority(s press.Stake) bool {
	if s.Relation == press.RelationMoreThan {
		return s.Percent != nil && *s.Percent >= 50
	}
	percent, _ := exact(s)
	return percent > 50
}

// atLeast returns the percentage that a stake is sure to reach.
func atLeast(s press.Stake) float64 {
	if s.Percent == nil || s.Relation == press.RelationLessThan {
		return 0
	}
	return *s.Percent
}

// Overstated returns the names, in a chain, whose owners' stakes add up to more than the whole.
func Overstated(chain []press.Stake) []string {
	var names []string
	totals := map[press.Text]float64{}
	for _, s := range chain {
		if totals[s.OwnedSlug] += atLeast(s); totals[s.OwnedSlug] > 100+tolerance && !slices.Contains(names, s.Owned) {
			names = append(names, s.Owned)
		}
	}
	return names
}
