package editor

import (
	"context"
	"time"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/registerdb"
)

// Review is an editor's verdict on whether a decision concerns an outlet.
type Review struct {
	State   press.Attribution `json:"state" enum:"confirmed,rejected" doc:"Rejecting also withdraws a decision that is on the card."`
	Outcome string            `json:"outcome,omitempty" doc:"The outcome for this outlet, if it is not the decision's."`
	Reason  string            `json:"reason,omitempty"`
}

// ReviewDecision puts a decision on an outlet's card, or keeps it off. No later sync changes that.
func (e Editor) ReviewDecision(ctx context.Context, slug string, id int64, review Review) error {
	actions := map[press.Attribution]string{press.AttributionConfirmed: "confirm decision", press.AttributionRejected: "reject decision"}
	action, ok := actions[review.State]
	if !ok {
		return press.Invalidf("a decision is either confirmed or rejected")
	}
	outcome, err := bounded("the outcome", review.Outcome, maxName)
	if err != nil {
		return err
	}
	return e.changeOutlet(ctx, slug, func(e txEditor, outlet press.Outlet) error {
		decision, err := registerdb.ReviewMatch(ctx, e.tx, outlet.ID, id, review.State, outcome)
		if err != nil {
			return err
		}
		return e.record(ctx, action, slug, decision.Source+" "+decision.Reference, review.Reason)
	})
}

// NewDecision is a decision that an editor enters by hand.
type NewDecision struct {
	Source    string `json:"source" doc:"The authority." example:"Conseil d'État"`
	Reference string `json:"reference"`
	Date      string `json:"date" format:"date" example:"2026-01-31"`
	Outcome   string `json:"outcome,omitempty"`
	Title     string `json:"title"`
	URL       string `json:"url" doc:"Where it can be checked."`
	Reason    string `json:"reason,omitempty"`
}

// EnterDecision puts a decision that no source gives on an outlet's card.
func (e Editor) EnterDecision(ctx context.Context, slug string, given NewDecision) error {
	decision, err := e.checkDecision(given)
	if err != nil {
		return err
	}
	return e.inTx(ctx, func(e txEditor) error {
		id, err := registerdb.EnterDecision(ctx, e.tx, decision)
		if err != nil {
			return err
		}
		return e.ReviewDecision(ctx, slug, id, Review{State: press.AttributionConfirmed, Outcome: given.Outcome, Reason: given.Reason})
	})
}

func (e Editor) checkDecision(given NewDecision) (decision press.Decision, err error) {
	if decision.Source, err = required("the authority", given.Source, maxName); err != nil {
		return decision, err
	}
	if decision.Reference, err = required("the reference", given.Reference, maxName); err != nil {
		return decision, err
	}
	if decision.Title, err = required("the title", given.Title, maxFactText); err != nil {
		return decision, err
	}
	if decision.Date, err = e.pastDay(given.Date); err != nil {
		return decision, err
	}
	decision.URL, err = sourceAddress(given.URL)
	return decision, err
}

func (e Editor) pastDay(input string) (press.Time, error) {
	day, err := time.Parse(time.DateOnly, input)
	if err != nil || day.Year() < 1800 || day.After(e.db.Now().Add(press.Day)) {
		return press.Time{}, press.Invalidf("the date %.30q must be a past day, such as 2024-01-31", input)
	}
	return press.Time{Time: day}, nil
}

// sourceAddress checks the source that anything entered by hand must have.
func sourceAddress(input string) (press.Text, error) {
	if input == "" {
		return "", press.Invalidf("the address of the source is missing")
	}
	address, err := Address(input)
	return press.Text(address), err
}
