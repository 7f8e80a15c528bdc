package stories

import (
	"container/heap"
	"context"
)

// pair is a group and its nearest, when last looked for.
type pair struct {
	from, to  int32
	closeness float64
}

// mergeAbove merges the two closest groups, for as long as they are closer than threshold.
func (p *partition) mergeAbove(ctx context.Context, threshold float64) error {
	var queue pairs
	offer := func(from int32) {
		if nearest, found := p.nearest(from, threshold); found {
			heap.Push(&queue, queued{nearest, len(p.groups[from].members), len(p.groups[nearest.to].members)})
		}
	}
	for i, g := range p.groups {
		if g != nil && ctx.Err() == nil {
			offer(int32(i))
		}
	}
	for len(queue) > 0 && ctx.Err() == nil {
		next := heap.Pop(&queue).(queued)
		from, to := p.groups[next.from], p.groups[next.to]
		if from == nil || len(from.members) != next.fromSize {
			continue // it was merged since, and offered again then
		}
		if to != nil && len(to.members) == next.toSize {
			p.merge(next.from, next.to)
		}
		offer(next.from)
	}
	return ctx.Err()
}

// queued is a pair with its groups' sizes, which tell whether it still holds.
type queued struct {
	pair
	fromSize, toSize int
}

// pairs is a heap, with the closest on top.
type pairs []queued

func (h pairs) Len() int           { return len(h) }
func (h pairs) Less(i, j int) bool { return h[i].closeness > h[j].closeness }
func (h pairs) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *pairs) Push(x any)        { *h = append(*h, x.(queued)) }

func (h *pairs) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
