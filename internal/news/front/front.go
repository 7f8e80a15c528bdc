// Package front makes the front page: which stories it shows, in what order, and under whose headlines.
package front

import (
	"cmp"
	"slices"
	"time"

	"github.com/kiosque/kiosque/internal/news/headline"
)

const (
	// Size is how many stories the page has: one at the top, then pairs.
	Size = 13
	// Span is how far back the page looks.
	Span = 24 * time.Hour
	// MaxArticles is how many of the newest articles it should be given at most.
	MaxArticles = 30_000

	otherHeadlines = 3
	// minMerit is the least that a title may have, and still lead for the sake of balance between outlets.
	minMerit = 0.3
	// reuse is what is left of a title's merit for each headline that its outlet already has.
	reuse = 0.4
)

// Choices are the stories that editors have pinned or hidden.
type Choices struct{ Pinned, Hidden map[int64]bool }

// Entry is a story on the page.
type Entry struct {
	Story  int64
	Lead   headline.Article
	Others []headline.Article // each of another outlet
}

// Compose makes the page at some time. It ignores articles older than Span, except those of pinned stories.
func Compose(now time.Time, articles []headline.Article, choices Choices) []Entry {
	stories := pick(candidates(now, articles, choices))
	options := make([][]headline.Option, len(stories))
	order := make([]int, len(stories))
	for i, story := range stories {
		options[i], order[i] = headline.Options(story.articles), i
	}
	// A story with few titles to choose from chooses first, so that the others can make up for it.
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(len(fitToLead(options[a])), len(fitToLead(options[b]))) })

	page, leads := make([]Entry, len(stories)), map[int64]int{}
	for _, i := range order {
		lead := leastUsed(fitToLead(options[i]), leads)
		leads[lead.Outlet]++
		page[i] = Entry{Story: stories[i].id, Lead: lead}
	}
	for i := range page {
		page[i].Others = others(page[i].Lead, stories[i].articles, leads)
	}
	return page
}

func fitToLead(options []headline.Option) []headline.Option {
	return slices.DeleteFunc(slices.Clone(options), func(o headline.Option) bool { return o.Merit < minMerit })
}

// leastUsed returns the best option, given how many times each outlet is already shown.
func leastUsed(options []headline.Option, shown map[int64]int) headline.Article {
	worth := func(o headline.Option) float64 {
		for range shown[o.Outlet] {
			o.Merit *= reuse
		}
		return o.Merit
	}
	return slices.MaxFunc(options, func(a, b headline.Option) int { return cmp.Compare(worth(a), worth(b)) }).Article
}

// others chooses the headlines that go under a lead, and counts them in shown. Copies would only repeat one.
func others(lead headline.Article, articles []headline.Article, shown map[int64]int) []headline.Article {
	var chosen []headline.Article
	rest := slices.Clone(articles)
	for last := lead; len(chosen) < otherHeadlines; {
		rest = slices.DeleteFunc(rest, func(a headline.Article) bool { return a.Copy || a.Outlet == last.Outlet || a.Title == last.Title })
		if len(rest) == 0 {
			break
		}
		last = leastUsed(fitToLead(headline.Options(rest)), shown)
		shown[last.Outlet]++
		chosen = append(chosen, last)
	}
	return chosen
}
