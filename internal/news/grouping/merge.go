package grouping

import (
	"cmp"
	"container/heap"
	"slices"
)

// group is a story or a subject, or an article that is alone.
type group struct {
	level    Level
	articles []*article // those in the window, oldest first; nil once it is merged into another
	// began is the hour of its first article, which may have left the window.
	began float32
	// fixed has, for each level, the id under which an editor placed some of its articles, or 0.
	fixed [levels]int64
	// reviewedAt is its size when it was last built from its parts.
	reviewedAt int
	profile    *profile
}

func newGroup(level Level, articles []*article) *group {
	g := &group{level: level, articles: articles, began: articles[0].hour}
	for _, a := range articles {
		a.in[level] = g
		for l, fixed := range a.fixed {
			if fixed {
				g.fixed[l] = a.ids[l]
			}
		}
	}
	return g
}

func byTime(a, b *article) int { return cmp.Or(cmp.Compare(a.hour, b.hour), cmp.Compare(a.id, b.id)) }

// ended reports whether a group's articles have all gone to other groups, or left the window.
func (g *group) ended() bool { return len(g.articles) == 0 }

func (g *group) end() { g.articles, g.profile = nil, nil }

// keep drops the articles that fail a test. It copies the list, which a story and its subject may share.
func (g *group) keep(stays func(*article) bool) {
	g.articles = slices.DeleteFunc(slices.Clone(g.articles), func(a *article) bool { return !stays(a) })
	g.profile = nil
}

func join(g, h *group) *group {
	articles := slices.Concat(g.articles, h.articles)
	slices.SortFunc(articles, byTime)
	joined := newGroup(g.level, articles)
	joined.began, joined.reviewedAt = min(g.began, h.began), max(g.reviewedAt, h.reviewedAt)
	g.end()
	h.end()
	return joined
}

// joinFixed merges the groups whose articles an editor placed together.
func joinFixed(groups []*group) []*group {
	cores := map[int64]int{}
	for i, g := range groups {
		id := g.fixed[g.level]
		if id == 0 || g.ended() {
			continue
		}
		if core, found := cores[id]; found {
			groups[i] = join(groups[core], g)
		}
		cores[id] = i
	}
	return slices.DeleteFunc(groups, (*group).ended)
}

// sample returns so many of a group's articles at most, spread over its time in the window.
func (g *group) sample(limit int) []*article {
	if len(g.articles) <= limit {
		return g.articles
	}
	sample := make([]*article, limit)
	for i := range sample {
		sample[i] = g.articles[len(g.articles)-1-i*len(g.articles)/limit]
	}
	return sample
}

// mayJoin reports false for groups that an editor placed apart, and for a story that would last too long.
func (g *group) mayJoin(h *group) bool {
	for l := g.level; l < levels; l++ {
		if g.fixed[l] != 0 && h.fixed[l] != 0 && g.fixed[l] != h.fixed[l] {
			return false
		}
	}
	last := max(g.articles[len(g.articles)-1].hour, h.articles[len(h.articles)-1].hour)
	return g.level == Subjects || last-min(g.began, h.began) <= 200
}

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
// better than even. It returns the groups that came of them.
func (e *Engine) agglomerate(fresh []*group) []*group {
	var queue proposals
	propose := func(g *group) {
		for _, h := range e.candidates(g) {
			signs := e.signs(g, h)
			if e.Observe != nil {
				e.Observe(g.level, idsOf(g.articles), idsOf(h.articles), signs)
			}
			if odds := e.model[g.level].odds(&signs); odds > 0 {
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
	return groups[:min(len(groups), 5)]
}

func idsOf(articles []*article) []int64 {
	ids := make([]int64, len(articles))
	for i, a := range articles {
		ids[i] = a.id
	}
	return ids
}
