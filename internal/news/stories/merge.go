package stories

import (
	"container/heap"
	"context"
)

// pair is a group and its nearest. It holds for as long as both have these sizes.
type pair struct {
	from, to         int32
	fromSize, toSize int
	closeness        float64
}

// mergeAbove merges the two closest groups, for as long as they are closer than threshold.
func (p *partition) mergeAbove(ctx context.Context, threshold float64) error {
	var queue pairs
	offer := func(from int32) {
		if nearest, found := p.nearest(from, threshold); found {
			heap.Push(&queue, nearest)
		}
	}
	for place, g := range p.groups {
		if g != nil {
			offer(int32(place))
		}
	}
	for len(queue) > 0 && ctx.Err() == nil {
		next := heap.Pop(&queue).(pair)
		from, to := p.groups[next.from], p.groups[next.to]
		if from == nil || len(from.members) != next.fromSize {
			continue // it has merged since, and the merged group was offered
		}
		if to != nil && len(to.members) == next.toSize {
			p.merge(next.from, next.to)
		}
		offer(next.from)
	}
	return ctx.Err()
}

// pairs is a heap, with the closest on top.
type pairs []pair

func (h pairs) Len() int           { return len(h) }
func (h pairs) Less(i, j int) bool { return h[i].closeness > h[j].closeness }
func (h pairs) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *pairs) Push(x any)        { *h = append(*h, x.(pair)) }

func (h *pairs) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
