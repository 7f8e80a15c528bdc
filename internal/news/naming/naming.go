// Package naming finds a subject's name in the titles of its articles.
package naming

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/kiosque/kiosque/internal/news/headline"
)

// MaxArticles is how many of a subject's newest articles its name is taken from.
const MaxArticles = 150

// Name is what a subject is called.
type Name struct {
	Text string
	// From is an article whose title has those words.
	From int64
	// Borrowed says that it is a whole headline, because the outlets have no words in common for the subject.
	Borrowed bool
}

const (
	// minShare is the least share of a subject that a name must cover. A rarer phrase names one of its
	// episodes, or another affair that a few titles mention.
	minShare = 0.15
	// minBareShare is the same for one word, or a person's or a place's name, which many affairs have in common.
	minBareShare = 0.4
	// usualShare is how many of a name's uses must be within a fuller one, for that one to be taken.
	usualShare = 0.7
	// fullerShare is the same for a fuller name that says what happened to a person or in a place. Outlets word
	// that in many ways, so that none is frequent.
	fullerShare = 0.1
	// kickerBonus is what a name gains if every title that has it opens with it.
	kickerBonus = 1.5
)

// Of names a subject, which has at least one article.
func Of(articles []headline.Article) Name {
	articles = slices.SortedFunc(slices.Values(articles), headline.NewestFirst)
	articles = articles[:min(len(articles), MaxArticles)]
	uses, total := usesIn(articles)
	names := slices.DeleteFunc(slices.Collect(maps.Values(uses)), func(u *use) bool { return !u.isName() })
	slices.SortFunc(names, func(a, b *use) int { return cmp.Or(cmp.Compare(b.score(), a.score()), cmp.Compare(a.key, b.key)) })
	best := slices.IndexFunc(names, func(u *use) bool { return u.covers(total) })
	if best < 0 {
		lead := headline.Options(largestStory(articles))[0]
		return Name{Text: lead.Title, From: lead.ID, Borrowed: true}
	}
	return names[best].completed(names).spelling()
}

// completed returns the fullest of some names, which come best first, that can stand for this one.
func (u *use) completed(names []*use) *use {
	best := u
	for _, fuller := range names {
		if strings.Contains(fuller.key, best.key) && fuller.weight >= usualShare*u.weight {
			best = fuller
		}
	}
	if !best.isBare() {
		return best
	}
	// Only a kicker will do: it is how an outlet itself names the matter, where another phrase may be one episode.
	for _, fuller := range names {
		if strings.Contains(fuller.key, best.key) && !fuller.isBare() && fuller.isKicker() && fuller.weight >= fullerShare*u.weight {
			return fuller
		}
	}
	return best
}

// Fits reports whether a name has to do with some articles: a third of their titles have its last word,
// which in French is the telling one. A story that was put in the wrong subject fails this.
func Fits(name string, articles []headline.Article) bool {
	var telling []string
	for _, w := range wordsOf(name) {
		if words := headline.Words(w.folded); len(words) > 0 && !w.number {
			telling = words
		}
	}
	speaking := 0
	for _, a := range articles {
		if slices.ContainsFunc(headline.Words(a.Title), func(word string) bool { return slices.Contains(telling, word) }) {
			speaking++
		}
	}
	return 3*speaking >= len(articles)
}

// use is how a subject's titles use one phrase.
type use struct {
	phrase    // as first met
	outlets   map[int64]bool
	kickers   map[int64]bool // the outlets that have opened a title with it
	noun      bool           // it reads as a noun phrase in some title
	weight    float64        // of the titles that have it
	asKicker  float64        // of those that open with it
	asCut     float64        // of those in which it goes on
	spellings []Name
}

// usesIn returns the uses of each phrase, and the weight of all titles. The titles of an outlet that
// writes much weigh less each, and a copy weighs nothing.
func usesIn(articles []headline.Article) (uses map[string]*use, total float64) {
	articles = slices.DeleteFunc(slices.Clone(articles), func(a headline.Article) bool { return a.Copy })
	written := map[int64]float64{}
	for _, a := range articles {
		written[a.Outlet]++
	}
	uses = map[string]*use{}
	for _, a := range articles {
		weight, counted := 1/math.Sqrt(written[a.Outlet]), map[string]bool{}
		total += weight
		for _, p := range phrasesOf(a.Title) {
			if counted[p.key] {
				continue
			}
			counted[p.key] = true
			u := uses[p.key]
			if u == nil {
				u = &use{phrase: p, outlets: map[int64]bool{}, kickers: map[int64]bool{}}
				uses[p.key] = u
			}
			u.add(a, p, weight)
		}
	}
	return uses, total
}

func (u *use) add(a headline.Article, p phrase, weight float64) {
	u.outlets[a.Outlet], u.noun = true, u.noun || p.noun
	u.weight += weight
	u.spellings = append(u.spellings, Name{Text: capitalise(p.text), From: a.ID})
	if p.kicker {
		u.kickers[a.Outlet] = true
		u.asKicker += weight
	}
	if p.cut {
		u.asCut += weight
	}
}

// isName reports whether several outlets use a phrase as a name, of whatever.
func (u *use) isName() bool {
	switch {
	case len(u.outlets) < 2, u.broad, u.asCut >= usualShare*u.weight:
		return false
	case u.words == 1 && !u.noun:
		return len(u.kickers) >= 2
	default:
		return u.noun || len(u.kickers) > 0
	}
}

// isKicker reports whether outlets label their titles with a phrase. One of them may put a whole sentence before
// a colon, so that needs the form of a name, or wider use.
func (u *use) isKicker() bool {
	return len(u.kickers) > 1 || (len(u.kickers) == 1 && (u.noun || len(u.outlets) > 2))
}

// isBare reports whether a name is one word, or only a person's or a place's.
func (u *use) isBare() bool { return u.words == 1 || u.proper }

// covers reports whether enough of a subject's titles have a name, given the weight of them all.
func (u *use) covers(total float64) bool {
	if u.isBare() {
		return u.weight >= minBareShare*total
	}
	return u.weight >= minShare*total
}

// score prefers « Guerre en Ukraine » to « Ukraine », which more titles have but which says less.
func (u *use) score() float64 {
	specificity := [...]float64{1: 0.25, 2: 1, 3: 1.2}[min(u.words, 3)]
	if u.words > 1 && (u.proper || len(u.kickers) == 0) {
		specificity = 0.7 // a person, a place or words in passing, rather than what happened
	}
	return specificity * (u.weight + kickerBonus*u.asKicker)
}

// spelling returns the commonest, and of equals the newest.
func (u *use) spelling() Name {
	counts := map[string]int{}
	for _, name := range u.spellings {
		counts[name.Text]++
	}
	return slices.MaxFunc(u.spellings, func(a, b Name) int { return cmp.Compare(counts[a.Text], counts[b.Text]) })
}

// largestStory returns the articles of the story that has the most, or all of them if none is in a story.
func largestStory(articles []headline.Article) []headline.Article {
	byStory := map[int64][]headline.Article{}
	var largest []headline.Article
	for _, a := range articles {
		if byStory[a.Story] = append(byStory[a.Story], a); a.Story != 0 && len(byStory[a.Story]) > len(largest) {
			largest = byStory[a.Story]
		}
	}
	if largest == nil {
		return articles
	}
	return largest
}
