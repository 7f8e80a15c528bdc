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

// Ruling is a decision as its source gives it, with what may tell whom it concerns.
type Ruling struct {
	// Reference is stable, and unique within the source.
	Reference string `json:"reference"`
	Date      Time   `json:"date"`
	Outcome   string `json:"outcome"`
	Title     string `json:"title"`
	URL       string `json:"url"`
	// Subject is the content of a field whose very purpose is to name the outlet. Only that can publish a decision unreviewed.
	Subject string `json:"subject"`
	// Excerpt is a short passage, for the editor who reviews a match. It is never public.
	Excerpt string `json:"excerpt"`
	// Mentions are names that a search found somewhere in its full text.
	Mentions []string `json:"mentions"`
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

// Match is a decision tied to an outlet, as editors see it.
type Match struct {
	Decision
	Media   string      `json:"media"`
	State   Attribution `json:"state" enum:"exact,candidate,confirmed,rejected"`
	Matched Text        `json:"matched" doc:"The outlet's name that was found."`
	Excerpt Text        `json:"excerpt"`
}

// Tie is a worked-out attribution of a stored decision.
type Tie struct {
	OutletID   int64       `json:"outlet_id"`
	DecisionID int64       `json:"decision_id"`
	State      Attribution `json:"state"`
	Matched    string      `json:"matched"`
}
