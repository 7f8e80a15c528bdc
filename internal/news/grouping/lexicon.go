package grouping

import "math"

const (
	lexiconSlots = 1 << 20
	// memory is how many articles the counts stand for. Past it they are halved, so that old news fades.
	memory = 200_000
	// unseenArticles stand for the rest of the news, so that in a small archive a shared word is still rare.
	unseenArticles = 300
	// unseenUses keep a word that was met once from counting as far rarer than one met twice.
	unseenUses = 2
	// rarityPower widens the gap between rare and common words.
	rarityPower = 1.3
	// repeatPower sets how much less each further article of a story counts.
	repeatPower = 0.6
)

// lexicon is what the operator's archive tells of words: how rare each is, and which are names.
// Its size is fixed. Two terms seldom share a slot, and then only blur each other's counts.
type lexicon struct {
	articles float32
	slots    [lexiconSlots]usage
}

type usage struct {
	articles float32
	// told counts the uses where letter case tells something, and capitals those of them with a capital.
	told, capitals uint16
}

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
			l.slot(t.term()).articles += share
		}
	}
	l.articles += share
	if l.articles > memory {
		l.articles /= 2
		for i := range l.slots {
			l.slots[i].articles /= 2
		}
	}
}

func isFirstUse(tokens []token, i int) bool {
	for _, earlier := range tokens[:i] {
		if earlier.term() == tokens[i].term() {
			return false
		}
	}
	return true
}

// rarity is a term's inverse frequency in the archive, as a share of that of a word never seen.
func (l *lexicon) rarity(t term) float32 {
	all := l.articles + unseenArticles
	return pow(max(0, log(all/(l.slot(t).articles+unseenUses))/log(all/unseenUses)), rarityPower)
}

// nameness is how much a term behaves like the name of a person, a place or a body, from 0 to 1.
func (l *lexicon) nameness(t term) float32 {
	u := l.slot(t)
	return (float32(u.capitals) + 0.25) / (float32(u.told) + 0.5)
}
