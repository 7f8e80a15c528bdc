package desk

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/registers/catalogue"
	"github.com/kiosque/kiosque/internal/store/registerdb"
)

type decisionsPage struct {
	sheet
	Waiting waitingList
	Matches []press.DecisionMatch
	Sources []press.SourceName
}

func showDecisions(v *visit, card press.Card) error {
	matches, err := registerdb.Matches(v.ctx, v.Store, registerdb.MatchQuery{OutletID: card.ID})
	if err != nil {
		return err
	}
	slices.SortStableFunc(matches, func(a, b press.DecisionMatch) int { return b.Date.Compare(a.Date.Time) })
	waits := func(m press.DecisionMatch) bool { return m.State == press.AttributionCandidate }
	waiting := waitingList{Matches: keep(matches, waits), Outlet: card.Slug, Ticked: v.query("tick") != ""}
	sources := catalogue.Giving(registers.Decisions)
	return show(v, "decisions", decisionsPage{sheetOf(card, "decisions"), waiting, slices.DeleteFunc(matches, waits), sources})
}

// match returns the decision in the path as it is tied to an outlet, or with no State if it is not.
func (v *visit) match(card press.Card) (press.DecisionMatch, error) {
	matches, err := registerdb.Matches(v.ctx, v.Store, registerdb.MatchQuery{OutletID: card.ID})
	if err != nil {
		return press.DecisionMatch{}, err
	}
	if i := slices.IndexFunc(matches, func(m press.DecisionMatch) bool { return m.ID == v.id() }); i >= 0 {
		return matches[i], nil
	}
	return v.untiedMatch()
}

func verdictField(chosen press.Attribution) field {
	verdicts := options("verdict", []press.Attribution{press.AttributionConfirmed, press.AttributionRejected}, chosen)
	return field{Name: "verdict", Type: "radios", Required: true, Options: verdicts}
}

func reviewDecision(v *visit, card press.Card) error {
	match, err := v.match(card)
	if err != nil {
		return err
	}
	outcome, fine := string(match.Outcome), formatFine(match.FineEUR)
	f := outletForm("review", card, verdictField(match.State), watched("outcome", "", outcome), watched("fine", "", fine))
	f.Back, f.Exhibit.Match = f.Back+"/decisions", &match
	return v.change(f, func(in input) (err error) {
		review := editor.Review{
			State: press.Attribution(in.Get("verdict")), Outcome: *cmp.Or(in.changed("outcome"), &outcome), Reason: in.reason(),
		}
		// A field left empty means no fine.
		if review.FineEUR, err = parseFine(cmp.Or(*cmp.Or(in.changed("fine"), &fine), "0")); err != nil {
			return err
		}
		return v.editor.ReviewDecision(v.ctx, card.Slug, match.ID, review)
	})
}

func enterDecision(v *visit, card press.Card) error {
	return v.askDecision("decision", card, press.Decision{}, func(given editor.NewDecision) error {
		return v.editor.EnterDecision(v.ctx, card.Slug, given)
	})
}

func correctDecision(v *visit, card press.Card) error {
	match, err := v.match(card)
	if err != nil {
		return err
	}
	if !match.Entered {
		return press.ErrNotFound
	}
	return v.askDecision("redecision", card, match.Decision, func(given editor.NewDecision) error {
		return v.editor.CorrectDecision(v.ctx, card.Slug, match.ID, given)
	})
}

func (v *visit) askDecision(key string, card press.Card, shown press.Decision, save func(editor.NewDecision) error) error {
	date := field{Name: "date", Type: "date", Required: true}
	if !shown.Date.IsZero() {
		date.Value = shown.Date.UTC().Format(time.DateOnly)
	}
	f := outletForm(key, card,
		field{Name: "authority", Value: shown.Source, Required: true}, field{Name: "reference", Value: shown.Reference, Required: true}, date,
		field{Name: "title", Value: shown.Title, Required: true}, field{Name: "outcome", Value: string(shown.Outcome)},
		field{Name: "fine", Value: formatFine(shown.FineEUR)}, field{Name: "source_url", Value: string(shown.URL), Required: true})
	f.Back += "/decisions"
	return v.change(f, func(in input) error {
		fine, err := parseFine(in.text("fine"))
		if err != nil {
			return err
		}
		return save(editor.NewDecision{
			Source: in.Get("authority"), Reference: in.Get("reference"), Date: in.text("date"), Title: in.Get("title"),
			Outcome: in.Get("outcome"), FineEUR: fine, URL: in.text("source_url"), Reason: in.reason(),
		})
	})
}

func formatFine(euros *int64) string {
	if euros == nil {
		return ""
	}
	return strconv.FormatInt(*euros, 10)
}

func parseFine(written string) (*int64, error) {
	n, err := parseNumber(written)
	if n == nil {
		return nil, err
	}
	if *n != math.Trunc(*n) || *n > math.MaxInt32 {
		return nil, press.Invalidf("a fine is a whole number of euros, up to a billion")
	}
	return new(int64(*n)), nil
}
