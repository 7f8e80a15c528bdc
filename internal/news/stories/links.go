package stories

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// sameOutletPenalty is taken off the likeness of one outlet's articles, which share its turns of
// phrase and the names of its columns whatever they are about.
const sameOutletPenalty = 0.1

// maxImbalance bounds the ratio of lengths that likeness makes up for.
const maxImbalance = 3

// These bound the time and memory that an article costs, whatever the window holds.
const (
	maxLinks  = 500
	allLinks  = 1_500_000 // in a large window, each article gets its share of these
	minShared = 0.005
)

// link is the likeness of an article to another, or the sum of such links from a group to another.
type link struct {
	to       int32 // an article's place among the headlines
	likeness float32
}

// overlap is what two articles share: the dot product of their vectors, and its largest part.
type overlap struct{ total, largest float32 }

// linksEach returns how many links an article keeps, in a window of n.
func linksEach(n int) int { return min(maxLinks, max(1, allLinks/n)) }

// linksOf returns each article's strongest links.
func linksOf(ctx context.Context, profiles []profile, terms int) ([][]link, error) {
	index := indexOf(profiles, terms)
	links, overlaps := make([][]link, len(profiles)), make([]overlap, len(profiles))
	var met []int32
	var found []link
	for i, article := range profiles {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		met, found = met[:0], found[:0]
		for _, w := range article.terms {
			for _, p := range index.of(w.term) {
				shared, part := &overlaps[p.article], w.value*p.value
				if shared.total == 0 {
					met = append(met, p.article)
				}
				shared.total, shared.largest = shared.total+part, max(shared.largest, part)
			}
		}
		for _, other := range met {
			// One name or one rare word in common makes a topic, not an event: the heaviest is left out.
			if shared := overlaps[other].total - overlaps[other].largest; shared >= minShared && int(other) != i {
				found = append(found, link{other, likeness(article, profiles[other], shared)})
			}
			overlaps[other] = overlap{}
		}
		links[i] = strongest(found, linksEach(len(profiles)))
	}
	return links, nil
}

// likeness corrects what two articles share for what they are. A bare title can match only part of
// a title with its description, so it is credited with some of the difference in length.
func likeness(a, b profile, shared float32) float32 {
	correction := math.Sqrt(min(max(a.length, b.length)/min(a.length, b.length), maxImbalance))
	if a.outlet == b.outlet {
		correction *= 1 - sameOutletPenalty
	}
	return shared * float32(correction)
}

func strongest(links []link, n int) []link {
	if len(links) > n {
		slices.SortFunc(links, func(a, b link) int { return cmp.Or(cmp.Compare(b.likeness, a.likeness), cmp.Compare(a.to, b.to)) })
	}
	return slices.Clone(links[:min(len(links), n)])
}
