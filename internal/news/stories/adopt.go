package stories

import "context"

// adoptAbove gives each lone article to the story that it is closest to, if that is past threshold.
// It is compared with the story as a whole: it may share one word with one member and another
// with the next, which no pair of articles shows.
func (p *partition) adoptAbove(ctx context.Context, threshold float64, profiles []profile, terms int) error {
	groups := p.all()
	means, sizes := make([]profile, len(groups)), make([]int, len(groups))
	for i, g := range groups {
		means[i], sizes[i] = meanOf(g, profiles), len(g.members)
	}
	links, err := linksOf(ctx, means, terms)
	if err != nil {
		return err
	}
	for i, lone := range groups {
		if sizes[i] > 1 {
			continue
		}
		closest, best := int32(-1), threshold
		for _, l := range links[i] {
			story := p.groupOf[groups[l.to].members[0]]
			if c := float64(l.likeness) * maturity(sizes[l.to]); sizes[l.to] > 1 && c > best && !p.parted(lone, story) {
				closest, best = story, c
			}
		}
		if closest >= 0 {
			p.merge(closest, p.groupOf[lone.members[0]])
		}
	}
	return nil
}

// meanOf returns a group's average article, which has an outlet only if all its members share one.
func meanOf(g *group, profiles []profile) profile {
	first := profiles[g.members[0]]
	if len(g.members) == 1 {
		return first
	}
	mean, n := profile{outlet: first.outlet}, len(g.members)
	for _, member := range g.members {
		article := profiles[member]
		for _, w := range article.terms {
			mean.terms = append(mean.terms, weight{w.term, w.value / float32(n)})
		}
		if mean.length += article.length / float64(n); article.outlet != first.outlet {
			mean.outlet = ""
		}
	}
	mean.terms = sumOf(mean.terms)
	return mean
}
