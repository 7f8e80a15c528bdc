package press

// Decision is a regulator's, a press council's or a court's, as a card shows it.
type Decision struct {
	ID        int64  `json:"id"`
	Source    string `json:"source" doc:"arcom, cdjm, legifrance, or the authority that an editor named." example:"cdjm"`
	Reference string `json:"reference" example:"24-066"`
	Date      Time   `json:"date"`
	Outcome   Text   `json:"outcome" doc:"In the source's terms. A decision may clear the outlet." example:"non fondée"`
	Title     string `json:"title"`
	URL       Text   `json:"url"`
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
}
