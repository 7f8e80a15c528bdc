package grouping

import (
	"cmp"
	"container/heap"
	"slices"
)

// maxRivals is how many groups one is compared with.
const maxRivals = 8

// youngOdds are the log-odds that a merge needs in an empty archive.
var youngOdds = [levels]float32{Stories: 1, Subjects: 0.3}

// proposal is a merge that the model favours.
type proposal struct {
	g, h *group
	odds float32
}

type proposals []proposal

func (p proposals) Len() int           { return len(p) }
func (p proposals) Less(i, j int) bool { return p[i].odds > p[j].odds }
func (p proposals) Swap(i, j int)      { p[i], p[j] = p[j], p[i] }
func (p *proposals) Push(x any)        { *p = append(*p, x.(proposal)) }
func (p *proposals) Pop() any {
	last := (*p)[len(*p)-1]
	*p = (*p)[:len(*p)-1]
	return last
}

// agglomerate merges new groups with any others, the likeliest pair first, while the odds are
// better than even. A young archive asks for more, since any word that two articles share seems rare
// in it. It returns the groups that came of them.
func (e *Engine) agglomerate(fresh []*group) []*group {
	var queue proposals
	propose := func(g *group) {
		e.trimCaches()
		for _, h := range e.candidates(g) {
			signs := e.signs(g, h)
			if e.Observe != nil {
				e.Observe(g.level, idsOf(g.articles), idsOf(h.articles), signs)
			}
			if odds := e.model[g.level].Odds(&signs); odds > youngOdds[g.level]*e.lexicon.doubt() {
				heap.Push(&queue, proposal{g, h, odds})
			}
		}
	}
	for _, g := range fresh {
		propose(g)
	}
	for queue.Len() > 0 {
		best := heap.Pop(&queue).(proposal)
		g, h := best.g, best.h
		if g.ended() || h.ended() {
			continue
		}
		joined := join(g, h)
		fresh = append(fresh, joined)
		propose(joined)
	}
	return slices.DeleteFunc(fresh, (*group).ended)
}

// candidates returns the few groups that hold most of a group's neighbours.
func (e *Engine) candidates(g *group) []*group {
	var groups []*group
	pull := map[*group]float32{}
	for _, n := range e.profileOf(g).pull {
		h := n.in[g.level]
		if h == g || h == nil || !g.mayJoin(h) {
			continue
		}
		if _, met := pull[h]; !met {
			groups = append(groups, h)
		}
		pull[h] += n.likeness
	}
	slices.SortStableFunc(groups, func(a, b *group) int { return cmp.Compare(pull[b], pull[a]) })
	return groups[:min(len(groups), maxRivals)]
}

func idsOf(articles []*article) []int64 {
	ids := make([]int64, len(articles))
	for i, a := range articles {
		ids[i] = a.id
	}
	return ids
}
