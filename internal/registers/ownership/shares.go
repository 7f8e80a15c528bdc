package ownership

import (
	"cmp"
	"math"
	"slices"

	"github.com/kiosque/kiosque/internal/press"
)

// node is the outlet or one of its owners, within one chain.
type node struct {
	key, name string
	owners    []edge
	stated    float64 // the percentages of its owners, added up
	pending   int     // links from below that share does not count yet
	share     float64 // its part of the outlet, from 0 to 1
	estimated bool    // share is only good for ranking
	controls  bool
}

type edge struct {
	owner *node
	stake press.Stake
}

func (n *node) addOwner(owner *node, s press.Stake) {
	n.owners = append(n.owners, edge{owner, s})
	owner.pending++
	if s.Percent != nil && s.Relation != press.RelationLessThan {
		n.stated += *s.Percent
	}
}

// overstated reports that the figures on a node cannot all be right.
func (n *node) overstated() bool { return n.stated > 100+1e-9 }

// finalOwners takes the nodes of a chain, the outlet first.
func finalOwners(nodes []*node) []press.FinalOwner {
	spreadShares(nodes[0])
	spreadControl(nodes[0])
	tops := slices.DeleteFunc(slices.Clone(nodes[1:]), func(n *node) bool { return len(n.owners) > 0 })
	slices.SortFunc(tops, func(a, b *node) int {
		if a.controls != b.controls {
			if a.controls {
				return -1
			}
			return 1
		}
		return cmp.Or(cmp.Compare(b.share, a.share), cmp.Compare(a.key, b.key))
	})
	owners := make([]press.FinalOwner, len(tops))
	for i, n := range tops {
		owners[i] = press.FinalOwner{Name: n.name, Controls: n.controls}
		if !n.estimated && n.pending == 0 {
			owners[i].Percent = new(math.Round(n.share*1e6) / 1e4)
		}
	}
	return owners
}

// spreadShares passes each node's share up once it is complete. Nodes in or above a cycle stay pending.
func spreadShares(outlet *node) {
	outlet.share = 1
	for ready := []*node{outlet}; len(ready) > 0; ready = ready[1:] {
		n := ready[0]
		for _, e := range n.owners {
			percent, ok := exact(e.stake)
			if !ok {
				percent = estimate(e.stake)
			}
			e.owner.share += n.share * percent / 100
			e.owner.estimated = e.owner.estimated || n.estimated || !ok || n.overstated()
			if e.owner.pending--; e.owner.pending == 0 {
				ready = append(ready, e.owner)
			}
		}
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
	if s.Percent == nil || s.Relation != press.RelationHolds {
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

// estimate weighs a stake that has no exact figure. It orders owners and is never shown.
func estimate(s press.Stake) float64 {
	switch {
	case s.Relation == press.RelationControls:
		return 100
	case s.Percent == nil:
		return 0
	case s.Relation == press.RelationLessThan:
		return *s.Percent / 2
	default:
		return *s.Percent
	}
}
