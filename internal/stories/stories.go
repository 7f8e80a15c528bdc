// Package stories groups the articles that report one event, from their titles and descriptions.
//
// Each article is a vector of French stems, in which rare words and names weigh most. The two
// closest groups are merged until no two are close enough. Stories that exist already start as
// groups, so a story only ever grows or merges.
package stories

import (
	"context"
	"slices"

	"github.com/kiosque/kiosque/internal/press"
)

// MaxHeadlines is how many articles a caller should group at once.
const MaxHeadlines = 50_000

// The closeness that a merge needs. Near-certain merges come first, and words are weighed again
// after them: see weigh.
var thresholds = []float64{0.4, 0.25}

// Group returns the stories that headlines start, enlarge or merge. It never merges stories that
// are kept apart. It fails only if ctx ends.
func Group(ctx context.Context, headlines []press.Headline, apart []press.Separation) ([]press.Grouping, error) {
	words := newVocabulary()
	counts := make([]vector, len(headlines))
	for i, headline := range headlines {
		counts[i] = count(words, headline)
	}
	p := newPartition(headlines, apart)
	for _, threshold := range thresholds {
		p.setVectors(weigh(words, counts, p), words.size())
		if err := p.mergeAbove(ctx, threshold); err != nil {
			return nil, err
		}
	}
	var groupings []press.Grouping
	for g := range p.all() {
		if grouping := describe(g, headlines); len(grouping.Stories)+len(grouping.Joining) > 1 {
			grouping.Lead = headlines[p.mostTypical(g)].ID
			groupings = append(groupings, grouping)
		}
	}
	return groupings, nil
}

func describe(g *group, headlines []press.Headline) press.Grouping {
	var grouping press.Grouping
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
