package press

import "slices"

// PageReading is all that was read in one of an outlet's own pages. No key is in both lists.
type PageReading struct {
	Sure []Observation
	// Doubtful are published only if an editor accepts them or a register confirms them.
	Doubtful []Observation
}

// IsEmpty reports whether the page states nothing.
func (r PageReading) IsEmpty() bool { return len(r.Sure)+len(r.Doubtful) == 0 }

// ReadingState is where a doubtful reading stands with the editors.
type ReadingState string

// The states of a doubtful reading.
const (
	ReadingWaiting  ReadingState = "waiting"
	ReadingAccepted ReadingState = "accepted"
	ReadingRejected ReadingState = "rejected"
)

// DoubtfulReading is a value that a page seems to state, and that is not on the card.
type DoubtfulReading struct {
	ID        int64        `json:"id"`
	Media     string       `json:"media"`
	Key       FactKey      `json:"key" example:"publisher_name"`
	Value     Value        `json:"value"`
	Source    string       `json:"source" doc:"legal, charter or about."`
	SourceURL Text         `json:"source_url"`
	Quote     Text         `json:"quote"`
	CheckedAt Time         `json:"checked_at"`
	State     ReadingState `json:"state" enum:"waiting,rejected"`
	// TDM is the outlet's, which an answer that holds the quotation passes on.
	TDM TDMState `json:"-"`
}

// SettledBy reports whether what the card already rests on leaves an editor nothing to decide:
// an editor's entry, or another source that says the same.
func (r DoubtfulReading) SettledBy(current []Observation) bool {
	return slices.ContainsFunc(current, func(o Observation) bool {
		return o.Key == r.Key && (o.Origin == OriginEditor || sameExactly(o.Value, r.Value) || corroborates(r.Key, o.Value, r.Value))
	})
}

// Verdict is an editor's word on a value read for a key.
type Verdict struct {
	Key   FactKey
	Value Value
	State ReadingState
}

// Judged returns the reading with editors' verdicts applied: an accepted value is sure, and a
// rejected one never is, however the page words it.
func (r PageReading) Judged(verdicts []Verdict) PageReading {
	var judged PageReading
	for i, read := range slices.Concat(r.Sure, r.Doubtful) {
		sure := i < len(r.Sure)
		for _, verdict := range verdicts {
			if verdict.Key == read.Key && sameExactly(verdict.Value, read.Value) {
				sure = verdict.State == ReadingAccepted
			}
		}
		if sure {
			judged.Sure = append(judged.Sure, read)
		} else {
			judged.Doubtful = append(judged.Doubtful, read)
		}
	}
	return judged
}

// Confirmed returns the doubtful readings that a register among current confirms.
func Confirmed(doubtful, current []Observation) []Observation {
	return slices.DeleteFunc(slices.Clone(doubtful), func(read Observation) bool {
		return len(confirmingRegisters(read.Key, read.Value, current)) == 0
	})
}

// confirmingRegisters names the registers that give the same value for a key.
func confirmingRegisters(key FactKey, value Value, current []Observation) []SourceName {
	names := []SourceName{}
	for _, o := range current {
		if o.Key == key && o.Origin == OriginRegistry && corroborates(key, value, o.Value) {
			names = append(names, SourceName(o.Source))
		}
	}
	return names
}

// corroborates is stricter than Agree, for which lists, and names with no telling word, agree with anything.
func corroborates(key FactKey, a, b Value) bool {
	return !key.IsList() && len(words(a.String())) > 0 && len(words(b.String())) > 0 && Agree(key, a, b)
}
