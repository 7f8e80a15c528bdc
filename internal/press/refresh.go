package press

// Part is what a refresh reads.
type Part string

// The parts of an outlet that can be refreshed.
const (
	PartAll    Part = "all"
	PartFeeds  Part = "feeds"
	PartFacts  Part = "facts"
	PartPolicy Part = "policy"
	// PartNews is everything but the institutional pages.
	PartNews Part = "news"
)

// Refresh is an editor's request to read an outlet now, with its progress.
type Refresh struct {
	ID          int64         `json:"id"`
	Media       string        `json:"media" example:"courrier-du-levant"`
	Only        Part          `json:"only" enum:"all,feeds,facts,policy,news"`
	RequestedAt Time          `json:"requested_at"`
	State       RefreshState  `json:"state" enum:"queued,running,done"`
	Steps       []RefreshStep `json:"steps"`
	Reservation Text          `json:"reservation" doc:"found or ended, if the outlet's reservation of mining began or ended during the refresh."`
}

// RefreshState is how far a refresh has come.
type RefreshState string

// The states of a refresh.
const (
	RefreshQueued  RefreshState = "queued"
	RefreshRunning RefreshState = "running"
	RefreshDone    RefreshState = "done"
)

// RefreshStep is one reading within a refresh.
type RefreshStep struct {
	Kind         Kind      `json:"kind"`
	URL          string    `json:"url"`
	Outcome      Outcome   `json:"outcome" enum:"waiting,read,unchanged,not_sent,refused,failed"`
	Rule         Text      `json:"rule"`
	Detail       Text      `json:"detail"`
	Summary      string    `json:"summary" example:"not sent: rule X1"`
	NewArticles  int       `json:"new_articles"`
	MovedTo      Text      `json:"moved_to" doc:"Where the feed now redirects permanently."`
	ChangedFacts []FactKey `json:"changed_facts" doc:"The facts that the page states anew, differently or no longer."`
	DoneAt       Time      `json:"done_at"`
}

// FoundChange reports whether the step found that its feed has moved, or that its page states other facts.
func (s RefreshStep) FoundChange() bool { return s.MovedTo != "" || len(s.ChangedFacts) > 0 }

// Kinds returns the tasks that refreshing a part makes urgent.
func (p Part) Kinds() []Kind {
	facts := []Kind{KindHome, KindLegal, KindCharter, KindAbout}
	switch p {
	case PartFeeds:
		return []Kind{KindFeed, KindSitemap}
	case PartFacts:
		return facts
	case PartPolicy:
		return []Kind{KindPolicy}
	case PartNews:
		return []Kind{KindPolicy, KindFeed, KindSitemap}
	default:
		return append(facts, KindPolicy, KindFeed, KindSitemap)
	}
}

// Summarize works out a refresh's state, and its steps' summaries, from their outcomes.
func (r *Refresh) Summarize() {
	waiting := 0
	for i := range r.Steps {
		step := &r.Steps[i]
		step.Summary = step.Outcome.Describe(Rule(step.Rule))
		if step.MovedTo != "" {
			step.Summary += "; moved to " + string(step.MovedTo)
		}
		for _, key := range step.ChangedFacts {
			step.Summary += "; " + string(key) + " changed"
		}
		if step.Outcome == OutcomeWaiting {
			waiting++
		}
	}
	switch waiting {
	case 0:
		r.State = RefreshDone
	case len(r.Steps):
		r.State = RefreshQueued
	default:
		r.State = RefreshRunning
	}
}
