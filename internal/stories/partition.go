package stories

import (
	"iter"
	"math"
	"slices"

	"github.com/kiosque/kiosque/internal/press"
)

// sameOutletPenalty is taken off the closeness of one outlet's articles, which share its turns of
// phrase and the names of its columns whatever they are about.
const sameOutletPenalty = 0.2

// group is articles, by their places among the headlines.
type group struct {
	members []int32
	outlets map[string]int // how many members each has
	apart   []int32        // an article of each story that an editor parted from this one
	sum     vector
	// scale divides dot products with sum. It is the geometric mean of the number of members, which
	// would give average linkage, and the norm, which would give the cosine of the centroids. The
	// first breaks up a big story told from many angles; the second lets it swallow its whole topic.
	scale float64
}

// posting is a term's weight in one article.
type posting struct {
	article int32
	value   float32
}

// partition is the window's articles, each in one group.
type partition struct {
	groups  []*group // each at the place of one of its members, and nil elsewhere
	groupOf []int32
	vectors []vector
	index   [][]posting // by term
	// Scratch space of nearest: dot products by group, and the groups that have one.
	dots    []float32
	touched []int32
}

func newPartition(headlines []press.Headline, apart []press.Separation) *partition {
	n := len(headlines)
	p := &partition{groups: make([]*group, n), groupOf: make([]int32, n), dots: make([]float32, n)}
	ofStory := map[int64]int32{}
	for i, headline := range headlines {
		first, known := ofStory[headline.StoryID]
		if !known || headline.StoryID == 0 {
			first = int32(i)
			ofStory[headline.StoryID], p.groups[i] = first, &group{outlets: map[string]int{}}
		}
		g := p.groups[first]
		p.groupOf[i], g.members = first, append(g.members, int32(i))
		g.outlets[headline.Outlet]++
	}
	for _, pair := range apart {
		a, hasA := ofStory[pair.StoryID]
		b, hasB := ofStory[pair.OtherID]
		if hasA && hasB {
			p.groups[a].apart, p.groups[b].apart = append(p.groups[a].apart, b), append(p.groups[b].apart, a)
		}
	}
	return p
}

func (p *partition) all() iter.Seq[*group] {
	return func(yield func(*group) bool) {
		for _, g := range p.groups {
			if g != nil && !yield(g) {
				return
			}
		}
	}
}

func (p *partition) setVectors(vectors []vector, terms int) {
	p.vectors, p.index = vectors, make([][]posting, terms)
	for i, v := range vectors {
		for _, w := range v {
			p.index[w.term] = append(p.index[w.term], posting{int32(i), w.value})
		}
	}
	for g := range p.all() {
		var weights []weight
		for _, member := range g.members {
			weights = append(weights, vectors[member]...)
		}
		g.setSum(weights)
	}
}

func (g *group) setSum(weights []weight) {
	g.sum = sumOf(weights)
	g.scale = math.Sqrt(float64(len(g.members)) * g.sum.norm())
}

// merge moves the second group into the first.
func (p *partition) merge(into, from int32) {
	g, other := p.groups[into], p.groups[from]
	for _, member := range other.members {
		p.groupOf[member] = into
	}
	for outlet, n := range other.outlets {
		g.outlets[outlet] += n
	}
	g.members, g.apart = append(g.members, other.members...), append(g.apart, other.apart...)
	g.setSum(append(g.sum, other.sum...))
	p.groups[from] = nil
}

// nearest returns the closest group that a group may merge with, if one is at least as close as floor.
func (p *partition) nearest(from int32, floor float64) (best pair, found bool) {
	g := p.groups[from]
	p.touched = p.touched[:0]
	for _, w := range g.sum {
		for _, other := range p.index[w.term] {
			to := p.groupOf[other.article]
			if p.dots[to] == 0 {
				p.touched = append(p.touched, to)
			}
			p.dots[to] += w.value * other.value
		}
	}
	best.closeness = floor
	for _, to := range p.touched {
		other := p.groups[to]
		closeness := float64(p.dots[to]) / (g.scale * other.scale)
		p.dots[to] = 0
		if to == from || closeness <= best.closeness {
			continue
		}
		closeness *= 1 - sameOutletPenalty*g.outletOverlap(other)
		parted := slices.ContainsFunc(g.apart, func(article int32) bool { return p.groupOf[article] == to })
		if closeness > best.closeness && !parted {
			best, found = pair{from, to, closeness}, true
		}
	}
	return best, found
}

// outletOverlap is the share of pairs, one article from each group, that have the same outlet.
func (g *group) outletOverlap(other *group) float64 {
	pairs := 0
	for outlet, n := range g.outlets {
		pairs += n * other.outlets[outlet]
	}
	return float64(pairs) / float64(len(g.members)*len(other.members))
}

// mostTypical returns the member that is most like the others.
func (p *partition) mostTypical(g *group) int32 {
	best, highest := g.members[0], 0.0
	for _, member := range g.members {
		if likeness := p.vectors[member].dot(g.sum); likeness > highest {
			best, highest = member, likeness
		}
	}
	return best
}
