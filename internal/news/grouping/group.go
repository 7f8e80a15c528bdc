package grouping

import (
	"cmp"
	"slices"
)

// storyHours is how long a story may go on. What lasts longer is a subject.
const storyHours = 6 * 24

// group is a story or a subject, or an article that is alone.
type group struct {
	level    Level
	articles []*article // those in the window, oldest first; nil once it is merged into another
	// began is the hour of its first article, which may have left the window.
	began float32
	// fixed has, for each level, the id under which an editor placed some of its articles, or 0.
	fixed [levels]int64
	// It was last built from its parts at that hour, and had that size.
	reviewedAt   float32
	reviewedSize int
	profile      *profile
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
	articles, a, b := make([]*article, 0, len(g.articles)+len(h.articles)), g.articles, h.articles
	for len(a) > 0 && len(b) > 0 {
		if byTime(a[0], b[0]) > 0 {
			a, b = b, a
		}
		articles, a = append(articles, a[0]), a[1:]
	}
	joined := newGroup(g.level, append(append(articles, a...), b...))
	if h.reviewedSize > g.reviewedSize {
		g, h = h, g
	}
	joined.began, joined.reviewedAt, joined.reviewedSize = min(g.began, h.began), g.reviewedAt, g.reviewedSize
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
	return g.level == Subjects || last-min(g.began, h.began) <= storyHours
}
