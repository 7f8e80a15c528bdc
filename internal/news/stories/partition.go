package stories

import (
	"math"
	"slices"

	"github.com/kiosque/kiosque/internal/news"
)

// A big story is told from many angles, and a mean over many pairs is surer than one pair. So two
// groups' mean likeness is multiplied by the larger's size, up to matureSize, to the power growth.
const (
	growth     = 0.25
	matureSize = 10
)

// group is articles, by their places among the headlines.
type group struct {
	members []int32
	links   []link
	apart   []int32 // an article of each story that an editor parted from this one
}

// partition is the window's articles, each in one group.
type partition struct {
	groups  []*group // each at the place of one of its members, and nil elsewhere
	groupOf []int32
	sums    []float32 // scratch space of gather, by group
}

func newPartition(headlines []news.Headline, apart []news.Separation) *partition {
	n := len(headlines)
	p := &partition{groups: make([]*group, n), groupOf: make([]int32, n), sums: make([]float32, n)}
	ofStory := map[int64]int32{}
	for i, headline := range headlines {
		place := int32(i)
		p.groups[i], p.groupOf[i] = &group{members: []int32{place}}, place
		if first, known := ofStory[headline.StoryID]; known {
			p.merge(first, place)
		} else if headline.StoryID != 0 {
			ofStory[headline.StoryID] = place
		}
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

func (p *partition) all() []*group {
	return slices.DeleteFunc(slices.Clone(p.groups), func(g *group) bool { return g == nil })
}

// setLinks gives each group the links of its members.
func (p *partition) setLinks(links [][]link) {
	for _, g := range p.all() {
		g.links = links[g.members[0]]
		for _, member := range g.members[1:] {
			g.links = append(g.links, links[member]...)
		}
	}
}

// dropLinks frees one pass's links before the next one's are made.
func (p *partition) dropLinks() {
	for _, g := range p.all() {
		g.links = nil
	}
}

// merge moves the second group into the first.
func (p *partition) merge(into, from int32) {
	g, other := p.groups[into], p.groups[from]
	for _, member := range other.members {
		p.groupOf[member] = into
	}
	g.members, g.links, g.apart = append(g.members, other.members...), append(g.links, other.links...), append(g.apart, other.apart...)
	p.groups[from] = nil
}

// gather leaves a group with one link to each other group, as groups now stand.
func (p *partition) gather(place int32) {
	g := p.groups[place]
	gathered := g.links[:0]
	for _, l := range g.links {
		to := p.groupOf[l.to]
		if to == place {
			continue
		}
		if p.sums[to] == 0 {
			gathered = append(gathered, link{to: to})
		}
		p.sums[to] += l.likeness
	}
	for i, l := range gathered {
		gathered[i].likeness, p.sums[l.to] = p.sums[l.to], 0
	}
	g.links = gathered
}

// nearest returns the closest of the groups that a group may merge with, if one is past threshold.
func (p *partition) nearest(from int32, threshold float64) (best pair, found bool) {
	p.gather(from)
	g := p.groups[from]
	best.closeness = threshold
	for _, l := range g.links {
		other := p.groups[l.to]
		if c := p.closeness(g, other, l.likeness); c > best.closeness && !p.parted(g, l.to) {
			best, found = pair{from, l.to, len(g.members), len(other.members), c}, true
		}
	}
	return best, found
}

func (p *partition) parted(g *group, other int32) bool {
	return slices.ContainsFunc(g.apart, func(article int32) bool { return p.groupOf[article] == other })
}

// closeness rates the merge of two groups, from the sum of the first one's links to the second.
func (p *partition) closeness(g, other *group, sum float32) float64 {
	mean := float64(sum) / float64(len(g.members)*min(len(other.members), linksEach(len(p.groups))))
	return mean * maturity(max(len(g.members), len(other.members)))
}

func maturity(size int) float64 { return math.Pow(float64(min(size, matureSize)), growth) }
