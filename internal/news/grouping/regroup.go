package grouping

import "slices"

// isDueForReview reports whether a group has grown enough to be rebuilt: by a half, or by a tenth
// after an hour. Being ratios, these keep the cost of rebuilding in proportion to the articles that come.
func (g *group) isDueForReview(hour float32) bool {
	growth := float32(len(g.articles)) / float32(max(g.reviewedSize, 1))
	return len(g.articles) > 2 && (growth > 1.5 || (growth >= 1.1 && hour-g.reviewedAt >= 1))
}

// regroupStories returns every story that the new articles, or the loss of others, has changed.
func (e *Engine) regroupStories(added []*article, shrunk []*group) []*group {
	fresh := slices.Clone(shrunk)
	for _, a := range added {
		fresh = append(fresh, newGroup(Stories, []*article{a}))
	}
	return e.mergeAndReview(fresh, func(a *article) []*article { return []*article{a} })
}

// regroupSubjects takes changed stories out of their subjects and places them anew. It returns
// every subject that this has changed.
func (e *Engine) regroupSubjects(stories, shrunk []*group) []*group {
	left := map[*group]bool{}
	for _, subject := range shrunk {
		left[subject] = true
	}
	var fresh []*group
	for _, story := range stories {
		for _, a := range story.articles {
			if subject := a.in[Subjects]; subject != nil && !left[subject] {
				left[subject], shrunk = true, append(shrunk, subject)
			}
		}
		fresh = append(fresh, newGroup(Subjects, story.articles))
	}
	for _, subject := range shrunk {
		subject.keep(func(a *article) bool { return a.in[Subjects] == subject })
	}
	return e.mergeAndReview(append(fresh, shrunk...), func(a *article) []*article { return a.in[Stories].articles })
}

// mergeAndReview merges fresh groups, then rebuilds from their parts those that have grown enough.
// partOf returns the articles that stay with an article.
func (e *Engine) mergeAndReview(fresh []*group, partOf func(*article) []*article) []*group {
	merged := e.agglomerate(joinFixed(fresh))
	var parts []*group
	for _, g := range merged {
		if !g.isDueForReview(e.now) {
			continue
		}
		first := len(parts)
		for _, a := range g.articles {
			if a.in[g.level] == g {
				parts = append(parts, newGroup(g.level, partOf(a)))
			}
		}
		parts[first].began = g.began
		g.end()
	}
	rebuilt := e.agglomerate(joinFixed(parts))
	for _, g := range rebuilt {
		g.reviewedSize, g.reviewedAt = len(g.articles), e.now
	}
	return append(slices.DeleteFunc(merged, (*group).ended), rebuilt...)
}
