// Package stories groups the articles that report one event, from their titles and descriptions.
//
// Each article is a vector of French stems and pairs of stems, in which rare words and names weigh
// most. Articles that share terms are linked, and the two closest groups are merged until none are
// close enough. Stories that exist already start as groups, so a story only ever grows or merges.
package stories

import (
	"context"
	"slices"

	"github.com/kiosque/kiosque/internal/news"
)

// MaxHeadlines is how many articles a caller should group at once. They take some 60 MB.
const MaxHeadlines = 25_000

// thresholds are the closeness that a merge needs, in each of two passes. The first takes only the
// near-certain ones, so that the second can tell a rare word from one that is only much repeated.
var thresholds = []float64{0.16, 0.13}

// Group returns the stories that headlines start, enlarge or merge. It never merges stories that
// are kept apart. It fails only if ctx ends.
func Group(ctx context.Context, headlines []news.Headline, apart []news.Separation) ([]news.Grouping, error) {
	if len(headlines) == 0 {
		return nil, nil
	}
	c, p := newCorpus(headlines), newPartition(headlines, apart)
	var profiles []profile
	for _, threshold := range thresholds {
		profiles = c.profiles(p.all())
		links, err := linksOf(ctx, profiles, len(c.kinds))
		if err != nil {
			return nil, err
		}
		p.setLinks(links)
		if err := p.mergeAbove(ctx, threshold); err != nil {
			return nil, err
		}
		p.dropLinks()
	}
	if err := p.adoptAbove(ctx, slices.Min(thresholds), profiles, len(c.kinds)); err != nil {
		return nil, err
	}
	var groupings []news.Grouping
	for _, g := range p.all() {
		if grouping := describe(g, headlines); len(grouping.Stories)+len(grouping.Joining) > 1 {
			grouping.Lead = headlines[mostTypical(g, profiles)].ID
			groupings = append(groupings, grouping)
		}
	}
	return groupings, nil
}

func describe(g *group, headlines []news.Headline) news.Grouping {
	var grouping news.Grouping
	for _, member := range g.members {
		if headline := headlines[member]; headline.StoryID == 0 {
			grouping.Joining = append(grouping.Joining, headline.ID)
		} else {
			grouping.Stories = append(grouping.Stories, headline.StoryID)
		}
	}
	slices.Sort(grouping.Joining)
	slices.Sort(grouping.Stories)
	grouping.Stories = slices.Compact(grouping.Stories)
	return grouping
}

// mostTypical returns the member that is most like the others.
func mostTypical(g *group, profiles []profile) int32 {
	sums := map[term]float32{}
	for _, member := range g.members {
		for _, w := range profiles[member].terms {
			sums[w.term] += w.value
		}
	}
	best, highest := g.members[0], float32(0)
	for _, member := range g.members {
		var likeness float32
		for _, w := range profiles[member].terms {
			likeness += w.value * (sums[w.term] - w.value)
		}
		if likeness > highest {
			best, highest = member, likeness
		}
	}
	return best
}
