package editor

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/store/registerdb"
)

// Review is an editor's verdict on whether a decision concerns an outlet.
type Review struct {
	State   press.Attribution `json:"state" enum:"confirmed,rejected" doc:"Rejecting also withdraws a decision that is on the card."`
	Outcome string            `json:"outcome,omitempty" doc:"The outcome for this outlet, if it is not the decision's."`
	FineEUR *int64            `json:"fine_eur,omitempty" doc:"This outlet's fine in euros, if it is not the decision's. 0 means none."`
	Reason  string            `json:"reason,omitempty"`
}

// ReviewDecision puts a decision on an outlet's card, or keeps it off. No later sync changes that.
func (e Editor) ReviewDecision(ctx context.Context, slug string, id int64, review Review) error {
	outcome, err := bounded("the outcome", review.Outcome, maxName)
	if err := cmp.Or(err, checkFine(review.FineEUR)); err != nil {
		return err
	}
	return e.changeOutlet(ctx, slug, func(e txEditor, outlet press.Outlet) error {
		if err := e.review(ctx, outlet, id, review.State, review.Reason); err != nil {
			return err
		}
		return registerdb.SetOutcome(ctx, e.tx, outlet.ID, id, outcome, review.FineEUR)
	})
}

func (e txEditor) review(ctx context.Context, outlet press.Outlet, id int64, state press.Attribution, reason string) error {
	actions := map[press.Attribution]string{press.AttributionConfirmed: "confirm decision", press.AttributionRejected: "reject decision"}
	action, ok := actions[state]
	if !ok {
		return press.Invalidf("a decision is either confirmed or rejected")
	}
	decision, err := registerdb.ReviewMatch(ctx, e.tx, outlet.ID, id, state)
	if err != nil {
		return err
	}
	return e.record(action, outlet.Slug, decision.Source+" "+decision.Reference, reason)
}

// Reviews is one verdict on several matches.
type Reviews struct {
	State   press.Attribution `json:"state" enum:"confirmed,rejected"`
	Matches []MatchChoice     `json:"matches"`
	Reason  string            `json:"reason,omitempty"`
}

// MatchChoice names a decision and an outlet.
type MatchChoice struct {
	Media string `json:"media"`
	ID    int64  `json:"id"`
}

const maxReviews = 2000

// ReviewDecisions confirms or rejects all of some matches, or none of them. It changes no outcome.
func (e Editor) ReviewDecisions(ctx context.Context, reviews Reviews) error {
	if n := len(reviews.Matches); n == 0 || n > maxReviews {
		return press.Invalidf("choose from 1 to %d decisions", maxReviews)
	}
	return e.inTx(ctx, func(e txEditor) error {
		for _, match := range reviews.Matches {
			err := e.changeOutlet(ctx, match.Media, func(e txEditor, outlet press.Outlet) error {
				return e.review(ctx, outlet, match.ID, reviews.State, reviews.Reason)
			})
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// MarkDecisionRead says that an editor has read a decision whose page the bot cannot, so that its source's check can be ok.
func (e Editor) MarkDecisionRead(ctx context.Context, id int64, reason string) error {
	return e.inTx(ctx, func(e txEditor) error {
		decision, err := registerdb.MarkDecisionRead(ctx, e.tx, id)
		if err != nil {
			return err
		}
		if err := registerdb.WakeSources(ctx, e.tx, press.SourceName(decision.Source)); err != nil {
			return err
		}
		return e.record("read decision", decision.Source, decision.Reference, reason)
	})
}

// NewDecision is a decision that an editor enters by hand.
type NewDecision struct {
	Source    string `json:"source" doc:"The authority." example:"Conseil d'État"`
	Reference string `json:"reference"`
	Date      string `json:"date" format:"date" example:"2026-01-31"`
	Outcome   string `json:"outcome,omitempty"`
	FineEUR   *int64 `json:"fine_eur,omitempty" doc:"The amount of a fine, in euros."`
	Title     string `json:"title"`
	URL       string `json:"url" doc:"Where it can be checked."`
	Reason    string `json:"reason,omitempty"`
}

// EnterDecision puts a decision that no source gives on an outlet's card. It replaces the outlet's
// earlier entry with the same authority, reference and date.
func (e Editor) EnterDecision(ctx context.Context, slug string, given NewDecision) error {
	decision, err := e.checkDecision(given)
	if err != nil {
		return err
	}
	return e.changeOutlet(ctx, slug, func(e txEditor, outlet press.Outlet) error {
		entries, err := e.enteredDecisions(ctx, outlet)
		if err != nil {
			return err
		}
		entry := decision
		if i := slices.IndexFunc(entries, sameEntry(entry)); i >= 0 {
			entry.ID = entries[i].ID
			err = e.replaceEntry(ctx, outlet, entry)
		} else {
			entry.ID, err = registerdb.EnterDecision(ctx, e.tx, entry)
		}
		if err != nil {
			return err
		}
		return e.review(ctx, outlet, entry.ID, press.AttributionConfirmed, given.Reason)
	})
}

// CorrectDecision replaces a decision that an editor entered for an outlet.
func (e Editor) CorrectDecision(ctx context.Context, slug string, id int64, given NewDecision) error {
	decision, err := e.checkDecision(given)
	if err != nil {
		return err
	}
	decision.ID = id
	return e.changeOutlet(ctx, slug, func(e txEditor, outlet press.Outlet) error {
		entries, err := e.enteredDecisions(ctx, outlet)
		if err != nil {
			return err
		}
		isIt := func(m press.DecisionMatch) bool { return m.ID == id }
		if !slices.ContainsFunc(entries, isIt) {
			return press.NotFoundf("no editor has entered a decision with the id %d for %s", id, slug)
		}
		if slices.ContainsFunc(slices.DeleteFunc(entries, isIt), sameEntry(decision)) {
			return press.Invalidf("another entry has this authority, reference and date")
		}
		if err := e.replaceEntry(ctx, outlet, decision); err != nil {
			return err
		}
		return e.record("correct decision", slug, decision.Source+" "+decision.Reference, given.Reason)
	})
}

func (e txEditor) enteredDecisions(ctx context.Context, outlet press.Outlet) ([]press.DecisionMatch, error) {
	matches, err := registerdb.Matches(ctx, e.tx, registerdb.MatchQuery{OutletID: outlet.ID})
	return slices.DeleteFunc(matches, func(m press.DecisionMatch) bool { return !m.Entered }), err
}

func sameEntry(d press.Decision) func(press.DecisionMatch) bool {
	return func(m press.DecisionMatch) bool {
		return registers.SameAuthority(m.Source, d.Source) && strings.EqualFold(m.Reference, d.Reference) && m.Date.Equal(d.Date.Time)
	}
}

func (e txEditor) replaceEntry(ctx context.Context, outlet press.Outlet, decision press.Decision) error {
	if err := registerdb.CorrectDecision(ctx, e.tx, decision); err != nil {
		return err
	}
	return registerdb.SetOutcome(ctx, e.tx, outlet.ID, decision.ID, "", nil)
}

const maxFine = 1_000_000_000

func checkFine(euros *int64) error {
	if euros != nil && (*euros < 0 || *euros > maxFine) {
		return press.Invalidf("a fine is a whole number of euros, up to a billion")
	}
	return nil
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
	outcome, err := bounded("the outcome", given.Outcome, maxName)
	if err := cmp.Or(err, checkFine(given.FineEUR)); err != nil {
		return decision, err
	}
	decision.Outcome, decision.FineEUR = press.Text(outcome), given.FineEUR
	decision.URL, err = sourceAddress(given.URL)
	return decision, err
}

func (e Editor) pastDay(input string) (press.Time, error) {
	day, err := time.Parse(time.DateOnly, input)
	if err != nil || day.Year() < 1800 || input > e.db.Now().In(press.Paris).Format(time.DateOnly) {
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
