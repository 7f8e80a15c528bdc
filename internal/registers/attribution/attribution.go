// Package attribution decides which outlets a decision may concern. A decision on the wrong card
// is the worst fault that the product can have, so whatever is not certain is left to an editor.
package attribution

import (
	"cmp"
	"slices"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
)

// Outlet is an outlet with what a source may call it.
type Outlet struct {
	ID    int64
	Names []string // its name and aliases
	// Company is its publisher. A company may have other titles, so its name only ever makes a candidate.
	Company string
	// Shared are the keys of names that another outlet once had too. A source may still mean that one.
	Shared []string
	// Abroad says that it seems not to be French. The sources cover France, so they more likely mean a namesake.
	Abroad bool
}

// Match ties a decision to an outlet.
type Match struct {
	OutletID int64
	State    press.Attribution // exact or candidate
	Name     string            // the outlet's name that was found
}

// Index finds outlets by name.
type Index struct {
	byLetters map[string][]entry
	byStem    map[string][]entry
	byAcronym map[string][]entry
	longest   int // of the keys of byLetters
}

// entry is one of an outlet's names.
type entry struct {
	outletID  int64
	name      string
	words     words
	isCompany bool
	doubtful  bool // it only ever makes a candidate
}

// New indexes outlets. It must be given all of them, since it is others' names that make one ambiguous.
func New(outlets []Outlet) *Index {
	x := &Index{byLetters: map[string][]entry{}, byStem: map[string][]entry{}, byAcronym: map[string][]entry{}}
	for _, outlet := range outlets {
		for _, name := range outlet.Names {
			doubtful := outlet.Abroad || slices.Contains(outlet.Shared, Key(name))
			x.add(entry{outletID: outlet.ID, name: name, words: split(name), doubtful: doubtful})
		}
		for _, company := range []words{split(outlet.Company), tradeName(outlet.Company)} {
			x.add(entry{outletID: outlet.ID, name: outlet.Company, words: company, isCompany: true})
		}
	}
	return x
}

func (x *Index) add(e entry) {
	if letters, stem := e.words.letters(), e.words.stem(); letters != "" {
		x.byLetters[letters] = append(x.byLetters[letters], e)
		x.byStem[stem] = append(x.byStem[stem], e)
		x.addShortForms(e)
		x.longest = max(x.longest, len(letters))
	}
}

// Key is the same for names that differ only in case, accents, punctuation and spaces.
func Key(name string) string { return split(name).letters() }

// Bearers returns the outlets that have a name or an alias with this name's key, each once, by id.
// The match is exact if one outlet alone has it, spaced alike, and nothing casts doubt on it.
func (x *Index) Bearers(name string) []Match {
	spelt := split(name)
	bearers := slices.DeleteFunc(slices.Clone(x.byLetters[spelt.letters()]), func(e entry) bool { return e.isCompany })
	matches := asCandidates(bearers)
	i := slices.IndexFunc(bearers, func(e entry) bool { return !e.doubtful && slices.Equal(e.words, spelt) })
	if len(matches) == 1 && i >= 0 {
		return []Match{{bearers[i].outletID, press.AttributionExact, bearers[i].name}}
	}
	return matches
}

// Match returns the outlets that a decision may concern, each once, by id. A match is exact only
// if the decision's whole Subject is exact for Bearers, and is then the only one.
func (x *Index) Match(decision registers.SourceDecision) []Match {
	if bearers := x.Bearers(decision.Subject); !decision.Doubtful && len(bearers) == 1 && bearers[0].State == press.AttributionExact {
		return bearers
	}
	return asCandidates(x.candidates(decision))
}

func asCandidates(entries []entry) []Match {
	var matches []Match
	for _, found := range entries {
		matches = append(matches, Match{found.outletID, press.AttributionCandidate, found.name})
	}
	slices.SortStableFunc(matches, func(a, b Match) int { return cmp.Compare(a.OutletID, b.OutletID) })
	return slices.CompactFunc(matches, func(a, b Match) bool { return a.OutletID == b.OutletID })
}

// candidates looks only at the best evidence that a decision has. One with a Subject is about
// that, whichever outlets its title mentions.
func (x *Index) candidates(decision registers.SourceDecision) []entry {
	var found []entry
	switch {
	case decision.Subject != "":
		for _, part := range append([]string{decision.Subject}, listSeparator.Split(decision.Subject, -1)...) {
			found = append(found, x.byStem[split(part).stem()]...)
			found = append(found, x.abbreviated(part)...)
		}
		// "France 5 C à vous" may well be France 5. But a single word is often a brand that
		// several outlets carry: BFM Alsace is not BFM, nor RMC Story RMC.
		found = append(found, slices.DeleteFunc(x.within(split(decision.Subject)), func(e entry) bool { return len(e.words) == 1 })...)
	case len(decision.Mentions) > 0:
		for _, name := range decision.Mentions {
			found = append(found, x.byLetters[split(name).letters()]...)
		}
	default:
		found = append(x.within(split(decision.Title)), x.within(split(decision.Excerpt))...)
		for _, passage := range namingPassages(decision.Body) {
			found = append(found, x.within(passage)...)
		}
	}
	return found
}

// within returns the names that a passage holds as whole words, however spaced. Of those that
// start at the same word, it takes the longest.
func (x *Index) within(passage words) []entry {
	var found []entry
	for start := range passage {
		var longest []entry
		for end, letters := start, ""; end < len(passage) && len(letters) < x.longest; end++ {
			letters += passage[end]
			if entries, ok := x.byLetters[letters]; ok {
				longest = entries
			}
		}
		found = append(found, longest...)
	}
	return found
}
