package press

// Outcome is how a task ended.
type Outcome string

// The outcomes of a task.
const (
	OutcomeWaiting   Outcome = "waiting"
	OutcomeRead      Outcome = "read"
	OutcomeUnchanged Outcome = "unchanged"
	OutcomeNotSent   Outcome = "not_sent"
	OutcomeRefused   Outcome = "refused"
	OutcomeFailed    Outcome = "failed"
)

// Describe puts an outcome in a few words, such as "not sent: rule X1".
func (o Outcome) Describe(rule Rule) string {
	words := string(o)
	if o == OutcomeNotSent {
		words = "not sent"
	}
	if rule != "" {
		words += ": rule " + string(rule)
	}
	return words
}
