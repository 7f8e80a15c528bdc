package grouping

import "math"

const (
	lexiconSlots = 1 << 19
	// memory is how many articles the counts stand for. Past it they are halved, so that old news fades.
	memory = 200_000
	// unseenArticles stand for the rest of the news, so that in a small archive a shared word is still rare.
	unseenArticles = 300
	// Under youngArchive articles, the counts cannot yet be trusted.
	youngArchive = 400
	// unseenUses keep a word that was met once from counting as far rarer than one met twice.
	unseenUses = 2
	// repeatPower sets how much less each further article of a story counts.
	repeatPower = 0.6
)

// lexicon is what the operator's archive tells of words: how rare each is, and which are names.
// Its size is fixed. Two terms seldom share a slot, and then only blur each other's counts.
type lexicon struct {
	articles float32
	ceiling  float32 // the commonness of a term that every article has
	slots    [lexiconSlots]usage
}

type usage struct {
	// commonness stands for the number of articles with the term. It is read far more often than it changes.
	commonness float32
	// told counts the uses where letter case tells something, and capitals those of them with a capital.
	told, capitals uint16
}

func newLexicon() *lexicon { return &lexicon{ceiling: commonnessOf(unseenArticles)} }

func commonnessOf(articles float32) float32 {
	return float32(math.Log1p(float64(articles / unseenUses)))
}

func (u *usage) articles() float32 { return unseenUses * float32(math.Expm1(float64(u.commonness))) }

func (l *lexicon) slot(t term) *usage { return &l.slots[t>>flagBits%lexiconSlots] }

// learnCase counts an article's capitals.
func (l *lexicon) learnCase(tokens []token) {
	for _, t := range tokens {
		if t.has(opensSentence | inLink) {
			continue
		}
		u := l.slot(t.term())
		if u.told == math.MaxUint16 {
			u.told, u.capitals = u.told/2, u.capitals/2
		}
		u.told++
		if t.has(capitalised) {
			u.capitals++
		}
	}
}

// learnRarity counts the words of the nth article of a story, for less as n grows. The name at the
// heart of the day's biggest event is in many articles, and is still its best sign.
func (l *lexicon) learnRarity(tokens []token, nth int) {
	share := pow(float32(nth), -repeatPower)
	for i, t := range tokens {
		if isFirstUse(tokens, i) {
			u := l.slot(t.term())
			u.commonness = commonnessOf(u.articles() + share)
		}
	}
	l.articles += share
	if l.articles > memory {
		l.articles /= 2
		for i := range l.slots {
			l.slots[i].commonness = commonnessOf(l.slots[i].articles() / 2)
		}
	}
	l.ceiling = commonnessOf(l.articles + unseenArticles)
}

func isFirstUse(tokens []token, i int) bool {
	for _, earlier := range tokens[:i] {
		if earlier.term() == tokens[i].term() {
			return false
		}
	}
	return true
}

// rarity is a term's inverse frequency in the archive, from 0 to 1 for a word never seen. It is
// raised to the power 1.25, which widens the gap between rare and common words.
func (l *lexicon) rarity(t term) float32 {
	inverse := max(0, 1-l.slot(t).commonness/l.ceiling)
	return inverse * sqrt(sqrt(inverse))
}

// doubt is 1 for an empty archive, and falls to 0 as it grows.
func (l *lexicon) doubt() float32 { return max(0, 1-l.articles/youngArchive) }

// nameness is how much a term behaves like the name of a person, a place or a body, from 0 to 1.
func (l *lexicon) nameness(t term) float32 {
	u := l.slot(t)
	return (float32(u.capitals) + 0.25) / (float32(u.told) + 0.5)
}
