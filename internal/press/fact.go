package press

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/kiosque/kiosque/internal/text"
)

// Origin is the kind of source that a fact comes from.
type Origin string

// The origins, most trusted first.
const (
	OriginEditor   Origin = "editor"
	OriginRegistry Origin = "registry"
	OriginPage     Origin = "page"
)

// Fact is a value with where it was read.
type Fact struct {
	Value       Value        `json:"value"`
	Origin      Origin       `json:"origin" enum:"editor,registry,page"`
	SourceURL   Text         `json:"source_url" example:"https://www.example.org/mentions-legales"`
	Quote       Text         `json:"quote" doc:"The sentence that states it, unless it may also state a suppressed fact." example:"Directrice de la publication : Hélène Varnier"`
	CheckedAt   Time         `json:"checked_at"`
	Disputed    bool         `json:"disputed" doc:"Another source gives a different value: see differing."`
	Differing   []Difference `json:"differing" doc:"The sources that give a different value."`
	ConfirmedBy []SourceName `json:"confirmed_by" doc:"The registers that give the same value as the outlet's own pages or an editor."`
}

// Difference is a value that a source gives, and that the card does not.
type Difference struct {
	Value     Value  `json:"value"`
	Origin    Origin `json:"origin" enum:"registry,page"`
	Source    string `json:"source" doc:"legal, charter or about; or a register's name."`
	SourceURL Text   `json:"source_url"`
}

// Observation is what one source says of one key. An editor's observation with no value suppresses the key.
type Observation struct {
	ID          int64   `json:"id"`
	Key         FactKey `json:"key" example:"publication_director"`
	Value       Value   `json:"value"`
	Origin      Origin  `json:"origin" enum:"editor,registry,page"`
	Source      string  `json:"source" doc:"legal, charter or about; a register's name; or editor."`
	SourceURL   Text    `json:"source_url"`
	Quote       Text    `json:"quote"`
	FirstSeenAt Time    `json:"first_seen_at"`
	CheckedAt   Time    `json:"checked_at"`
	EndedAt     Time    `json:"ended_at" doc:"When the source stopped saying it; null while it holds."`
}

// FactChange tells editors that a source no longer says the same.
type FactChange struct {
	ID     int64   `json:"id"`
	Media  string  `json:"media"`
	Key    FactKey `json:"key"`
	Source string  `json:"source"`
	Before Value   `json:"before"`
	After  Value   `json:"after"`
	At     Time    `json:"at"`
}

// Sheet picks, for each key, the observation that a card shows.
func Sheet(current []Observation) map[FactKey]Fact {
	ranked := slices.Clone(current)
	slices.SortStableFunc(ranked, func(a, b Observation) int { return cmp.Compare(a.rank(), b.rank()) })
	sheet := map[FactKey]Fact{}
	for _, seen := range ranked {
		fact, ok := sheet[seen.Key]
		if !ok {
			fact = Fact{Value: seen.Value, Origin: seen.Origin, SourceURL: seen.SourceURL, Quote: seen.Quote, CheckedAt: seen.CheckedAt}
			fact.Differing, fact.ConfirmedBy = []Difference{}, []SourceName{}
		}
		if !Agree(seen.Key, fact.Value, seen.Value) {
			fact.Disputed = true
			fact.Differing = append(fact.Differing, Difference{Value: seen.Value, Origin: seen.Origin, Source: seen.Source, SourceURL: seen.SourceURL})
		}
		// A register alone confirms nothing: someone else must have said it.
		if seen.Origin != OriginRegistry && corroborates(seen.Key, fact.Value, seen.Value) {
			fact.ConfirmedBy = confirmingRegisters(seen.Key, fact.Value, ranked)
		}
		sheet[seen.Key] = fact
	}
	for key, fact := range sheet {
		if fact.Value.IsZero() {
			delete(sheet, key)
		}
	}
	return sheet
}

// rank orders observations of one key: by origin, then by which page speaks best to that key.
func (o Observation) rank() int {
	const perOrigin = 10 // more than there are pages, so that the origin counts first
	origin := slices.Index([]Origin{OriginEditor, OriginRegistry, OriginPage}, o.Origin)
	rank := perOrigin*origin + slices.Index(o.Key.Spec().pagesByTrust(), Kind(o.Source))
	// For the publisher's name, the registers of companies come before the CPPAP: they were asked
	// about the card's SIREN, which an editor may have corrected.
	if o.Key == FactPublisher && o.Source == string(SourceCPPAP) {
		rank++
	}
	return rank
}

// Agree reports whether two sources say the same, whatever the letter case and the order of the
// words, and even if one abridges it. Lists never disagree: no source claims that its list is complete.
func Agree(key FactKey, a, b Value) bool {
	spec := key.Spec()
	switch {
	case spec.Same != nil:
		return spec.Same(a, b)
	case spec.Shape == ShapeEuros:
		return sameExactly(a, b)
	case key.IsList():
		return true
	default:
		return within(words(a.Text), words(b.Text)) || within(words(b.Text), words(a.Text))
	}
}

func sameExactly(a, b Value) bool { return a.String() == b.String() }

// sameCPPAP compares the last five digits, which name the title. The first ones are an expiry date.
func sameCPPAP(a, b Value) bool { return tail(a.Text, 5) == tail(b.Text, 5) }

// sameLegalForm counts a company with a single shareholder as its ordinary form.
func sameLegalForm(a, b Value) bool {
	ordinary := strings.NewReplacer("sasu", "sas", "eurl", "sarl")
	return ordinary.Replace(text.Fold(a.Text)) == ordinary.Replace(text.Fold(b.Text))
}

func tail(s string, n int) string {
	s = strings.ReplaceAll(s, " ", "")
	return s[max(0, len(s)-n):]
}

// words returns the words that tell a name or an address from another.
func words(s string) []string {
	all := strings.FieldsFunc(text.Fold(s), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return slices.DeleteFunc(all, func(word string) bool {
		return slices.Contains([]string{"le", "la", "les", "l", "de", "du", "d", "societe", "soc", "ste", "cedex", "france",
			"rue", "avenue", "av", "boulevard", "bd", "place", "pl"}, word)
	})
}

func within(some, all []string) bool {
	return !slices.ContainsFunc(some, func(word string) bool { return !slices.Contains(all, word) })
}

// Mentions says which legally required mentions were found on an outlet's pages. It is no
// verdict: some apply only to companies, and a reader can miss what is there.
type Mentions struct {
	Found    []FactKey `json:"found"`
	NotFound []FactKey `json:"not_found"`
}

// FindMentions sorts the required mentions by whether a page states them. One that an editor
// suppressed is left out.
func FindMentions(current []Observation) *Mentions {
	mentions := &Mentions{Found: []FactKey{}, NotFound: []FactKey{}}
	for _, key := range keysWhere(func(spec FactSpec) bool { return spec.Required }) {
		switch {
		case slices.ContainsFunc(current, func(o Observation) bool { return o.Key == key && o.Value.IsZero() }):
		case slices.ContainsFunc(current, func(o Observation) bool { return o.Key == key && o.Origin == OriginPage }):
			mentions.Found = append(mentions.Found, key)
		default:
			mentions.NotFound = append(mentions.NotFound, key)
		}
	}
	return mentions
}
