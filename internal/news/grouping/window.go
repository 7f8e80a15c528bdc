package grouping

import (
	"slices"
	"time"
)

// Learn adds an article from before the window to what is known of words. nth is its rank in its story, from 1.
func (e *Engine) Learn(a Article, nth int) {
	tokens := e.reader.read(a)
	e.lexicon.learnCase(tokens)
	e.lexicon.learnRarity(tokens, nth)
}

// Restore puts back an article of the window where it was stored. Articles come oldest first, and
// before any Update. storyBegan is the time of its story's first article.
func (e *Engine) Restore(given Article, stored Placement, storyBegan time.Time) {
	a := e.newArticle(given)
	a.ids, a.fixed, a.copyOf = stored.Groups, stored.Fixed, stored.CopyOf
	e.admit(a)
	for level := range levels {
		alone := newGroup(level, []*article{a})
		g := e.restored[level][a.ids[level]]
		if g == nil {
			g = alone
		} else {
			a.in[level], g.articles = g, append(g.articles, a)
			g.fixed = [levels]int64{max(g.fixed[Stories], alone.fixed[Stories]), max(g.fixed[Subjects], alone.fixed[Subjects])}
		}
		g.reviewedSize = len(g.articles)
		if a.ids[level] != 0 {
			e.restored[level][a.ids[level]] = g
		}
	}
	story := a.in[Stories]
	if !storyBegan.IsZero() {
		story.began = min(story.began, e.hourOf(storyBegan))
	}
	e.lexicon.learnRarity(a.tokens, len(story.articles))
}

func (e *Engine) lookUp(ids []int64) []*article {
	var found []*article
	for _, id := range ids {
		if a := e.articles[id]; a != nil {
			found = append(found, a)
		}
	}
	return found
}

// expired takes out of the queue the articles that are too old, or too many.
func (e *Engine) expired() []*article {
	oldest, n := e.now-float32(Window.Hours()), 0
	for n < len(e.queue) && (e.queue[n].gone || e.queue[n].hour < oldest || len(e.articles)-n > MaxArticles) {
		n++
	}
	expired := slices.Clone(e.queue[:n])
	clear(e.queue[:n])
	e.queue = e.queue[n:]
	return expired
}

// remove takes articles out of the engine, and returns the groups that they were in.
func (e *Engine) remove(articles []*article) (left [levels][]*group) {
	seen := map[*group]bool{}
	for _, a := range articles {
		if a.gone {
			continue
		}
		for level, g := range a.in {
			if !seen[g] {
				seen[g], left[level] = true, append(left[level], g)
			}
		}
		delete(e.articles, a.id)
		// Others may go on pointing to it, so it must hold on to nothing.
		*a = article{gone: true}
		e.removed++
	}
	for g := range seen {
		g.keep(func(a *article) bool { return !a.gone })
	}
	if e.removed > len(e.articles)/8 {
		e.sweepPostings()
	}
	return left
}

// sweepPostings reads them all, but only once in so many removals that the cost of each stays the same.
func (e *Engine) sweepPostings() {
	for t, posted := range e.postings {
		e.postings[t] = slices.DeleteFunc(posted, func(a *article) bool { return a.gone })
		if len(e.postings[t]) == 0 {
			delete(e.postings, t)
		}
	}
	e.removed = 0
}
