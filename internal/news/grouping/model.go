package grouping

// Sign is one thing that is measured of two groups, to decide whether they are one.
type Sign int

// The signs. Those that compare words are square roots of cosines.
const (
	Constant Sign = iota

	Words            // all their words
	WordsButOne      // the same without the heaviest, since one name in common makes a topic, not an event
	HeaviestWord     // that word alone
	Names            // their names of people, places and bodies
	CommonWords      // their other words
	Kickers          // the words before a title's colon, against the other's titles
	Context          // their words, blended with their neighbours'
	ContextProduct   // the same, and lower when the neighbours are far or scattered
	ContextNames     // the names among those
	OwnWords         // the words that few other articles have
	SharedWords      // how many words two of their articles share
	TitleCovered     // how much of the smaller's titles the larger has
	LargerCovered    // how much of the larger's words the smaller has
	WordsOfLargeSize // Words, by the size of the larger

	SmallerSize
	LargerSize
	SmallerAlone
	BothAlone
	Pull // how much of each one's likeness to its neighbours goes to the other
	SmallerCohesion
	Cohesion  // how alike the larger's articles are
	Crowding  // how near the larger is to some third group
	Length    // how many words their articles have
	NameShare // how much of those are names
	DaysApart
	SameDay
	SameSection
	SameOutlet
	Programmes // their share of podcasts and services
	Opinions

	signCount
)

// Signs has a value for each sign.
type Signs [signCount]float32

// Weights turn signs into the log-odds that two groups are one.
type Weights Signs

// Model has the weights of each level.
type Model [levels]Weights

// Odds returns the log-odds that two groups with these signs are one.
func (w *Weights) Odds(signs *Signs) (sum float32) {
	for i, sign := range signs {
		sum += w[i] * sign
	}
	return sum
}

func (e *Engine) signs(g, h *group) Signs {
	if len(g.articles) > len(h.articles) {
		g, h = h, g
	}
	small, large := e.profileOf(g), e.profileOf(h)
	shared, context := overlapOf(small.own, large.own), overlapOf(small.context, large.context)
	likeness := func(product, a, b float32) float32 { return sqrt(ratio(product, sqrt(a*b))) }
	share := func(product float32) float32 { return likeness(product, small.ownLength.all, large.ownLength.all) }
	sameDay, sameSection, sameOutlet := pairShares(small.sample, large.sample)
	largerSize := log(float32(len(h.articles)))
	return Signs{
		Constant:         1,
		Words:            share(shared.all),
		WordsButOne:      share(shared.all - shared.heaviest),
		HeaviestWord:     sqrt(shared.heaviest),
		Names:            likeness(shared.names, small.ownLength.names, large.ownLength.names),
		CommonWords:      share(shared.all - shared.names),
		Kickers:          sqrt(shared.kicker),
		Context:          likeness(context.all, small.contextLength.all, large.contextLength.all),
		ContextNames:     likeness(context.names, small.contextLength.names, large.contextLength.names),
		OwnWords:         sqrt(e.ownWords(g, h)),
		SmallerAlone:     oneIf(len(g.articles) == 1),
		SmallerCohesion:  sqrt(small.cohesion),
		SameOutlet:       sameOutlet,
		ContextProduct:   sqrt(context.all),
		SharedWords:      log(1 + shared.terms),
		TitleCovered:     sqrt(ratio(shared.firstTitle, small.ownLength.firstTitle)),
		LargerCovered:    sqrt(ratio(shared.second, large.ownLength.all)),
		WordsOfLargeSize: share(shared.all) * largerSize,
		SmallerSize:      log(float32(len(g.articles))),
		LargerSize:       largerSize,
		BothAlone:        oneIf(len(h.articles) == 1),
		Cohesion:         sqrt(large.cohesion),
		Crowding:         sqrt(large.nearestOutside(g, h)),
		Length:           log(1+small.tokens) + log(1+large.tokens),
		NameShare:        ratio(small.ownLength.names, small.ownLength.all) + ratio(large.ownLength.names, large.ownLength.all),
		DaysApart:        log(1 + abs(small.day-large.day)),
		SameDay:          sameDay,
		SameSection:      sameSection,
		Pull:             sqrt(small.pullTo(h) * large.pullTo(g)),
		Programmes:       small.programme + large.programme,
		Opinions:         small.opinion + large.opinion,
	}
}

// ownWords is the product of two groups' words, each counted by the share of its recent uses that are theirs.
func (e *Engine) ownWords(g, h *group) (sum float32) {
	eachShared(e.profileOf(g).own, e.profileOf(h).own, func(x, y *entry) {
		uses := x.uses*float32(len(g.articles)) + y.uses*float32(len(h.articles))
		sum += x.all * y.all * min(1, uses/float32(len(e.postings[x.term])+1))
	})
	return sum
}

// nearestOutside returns the likeness of the nearest article that is in neither group.
func (p *profile) nearestOutside(g, h *group) float32 {
	for _, n := range p.pull {
		if in := n.in[g.level]; in != g && in != h {
			return n.likeness
		}
	}
	return 0
}

// pullTo returns the share of a group's likeness to its neighbours that goes to another group.
func (p *profile) pullTo(other *group) float32 {
	var toOther, total float32
	for _, n := range p.pull {
		total += n.likeness
		toOther += n.likeness * oneIf(n.in[other.level] == other)
	}
	return ratio(toOther, total)
}

// pairShares returns the shares of pairs that have one day, one section and one outlet.
func pairShares(these, those []*article) (sameDay, sameSection, sameOutlet float32) {
	for _, a := range these {
		for _, b := range those {
			sameOutlet += oneIf(a.outlet == b.outlet)
			sameDay += oneIf(a.day() == b.day())
			sameSection += oneIf(a.section != "" && a.section == b.section)
		}
	}
	pairs := float32(len(these) * len(those))
	return sameDay / pairs, sameSection / pairs, sameOutlet / pairs
}
