package press

import (
	"slices"
	"strings"
)

// Decision is a regulator's, a press council's or a court's, as a card shows it.
type Decision struct {
	ID        int64  `json:"id"`
	Source    string `json:"source" doc:"arcom, cdjm, legifrance, or the authority that an editor named." example:"cdjm"`
	Reference string `json:"reference" example:"24-066"`
	Date      Time   `json:"date"`
	Outcome   Text   `json:"outcome" doc:"In the source's terms. A decision may clear the outlet." example:"non fondée"`
	Title     string `json:"title"`
	URL       Text   `json:"url"`
	FineEUR   *int64 `json:"fine_eur" doc:"The amount of a fine in euros. Null if there is none, or if it is not known." example:"100000"`
}

// ReferenceIsAddress reports whether the reference only repeats the words that end the address, and so tells a reader nothing.
func (d Decision) ReferenceIsAddress() bool {
	return d.Source == string(SourceArcom) && strings.HasSuffix(string(d.URL), "/"+d.Reference)
}

// DecisionSummary adds up a card's decisions from one source, and says what was looked for there.
type DecisionSummary struct {
	Source   string         `json:"source" example:"arcom"`
	Total    int            `json:"total" doc:"The decisions on the card."`
	Outcomes []OutcomeCount `json:"outcomes" doc:"The most frequent first."`
	Fines    int            `json:"fines" doc:"The fines whose amount is known."`
	FinesEUR int64          `json:"fines_eur" doc:"Their sum in euros, whatever became of them on appeal."`
	Waiting  int            `json:"waiting" doc:"Possible matches that an editor has yet to review. They are in no total."`
	Names    []string       `json:"searched_names" doc:"Empty if the source was not searched."`
}

// OutcomeCount is how many decisions had one outcome.
type OutcomeCount struct {
	Outcome Text `json:"outcome"`
	Count   int  `json:"count"`
}

// Add counts a decision in.
func (s *DecisionSummary) Add(decision Decision) {
	s.Total++
	if decision.FineEUR != nil {
		s.Fines++
		s.FinesEUR += *decision.FineEUR
	}
	i := slices.IndexFunc(s.Outcomes, func(c OutcomeCount) bool { return strings.EqualFold(string(c.Outcome), string(decision.Outcome)) })
	if i < 0 {
		i, s.Outcomes = len(s.Outcomes), append(s.Outcomes, OutcomeCount{Outcome: decision.Outcome})
	}
	s.Outcomes[i].Count++
	slices.SortStableFunc(s.Outcomes, func(a, b OutcomeCount) int { return b.Count - a.Count })
}

// ListedDecision is a source's decision as editors see it, whether or not it is tied to an outlet.
type ListedDecision struct {
	Decision
	Excerpt Text     `json:"excerpt"`
	Unread  bool     `json:"unread" doc:"Its page has not been read yet."`
	Outlets []string `json:"media" doc:"The outlets that have it on their card or among their candidates."`
}

// Attribution is how firmly a decision is tied to an outlet.
type Attribution string

// The attributions. The first two are worked out, and the others are an editor's word.
const (
	AttributionExact     Attribution = "exact"
	AttributionCandidate Attribution = "candidate"
	AttributionConfirmed Attribution = "confirmed"
	AttributionRejected  Attribution = "rejected"
)

// DecisionMatch is a decision tied to an outlet, as editors see it.
type DecisionMatch struct {
	Decision
	Media   string      `json:"media"`
	State   Attribution `json:"state" enum:"exact,candidate,confirmed,rejected"`
	Matched Text        `json:"matched" doc:"The outlet's name that was found."`
	Excerpt Text        `json:"excerpt"`
	Entered bool        `json:"entered" doc:"An editor entered it by hand, and can correct it."`
}
