package desk

import (
	"slices"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/registers/catalogue"
	"github.com/kiosque/kiosque/internal/store/registerdb"
)

type decisionsPage struct {
	sheet
	Matches []press.DecisionMatch
	Sources []press.SourceName
}

func showDecisions(v *visit, card press.Card) error {
	matches, err := registerdb.Matches(v.ctx, v.Store, registerdb.MatchQuery{OutletID: card.ID})
	if err != nil {
		return err
	}
	waits := func(m press.DecisionMatch) bool { return m.State == press.AttributionCandidate }
	matches = append(keep(matches, waits), slices.DeleteFunc(matches, waits)...)
	sources := catalogue.Giving(registers.Decisions)
	return show(v, "decisions", decisionsPage{sheetOf(card, "decisions"), matches, sources})
}

func reviewDecision(v *visit, card press.Card) error {
	matches, err := registerdb.Matches(v.ctx, v.Store, registerdb.MatchQuery{OutletID: card.ID})
	if err != nil {
		return err
	}
	i := slices.IndexFunc(matches, func(m press.DecisionMatch) bool { return m.ID == v.id() })
	if i < 0 {
		return press.ErrNotFound
	}
	match := matches[i]
	verdicts := options("verdict", []press.Attribution{press.AttributionConfirmed, press.AttributionRejected}, match.State)
	f := outletForm("review", card,
		field{Name: "verdict", Type: "radios", Required: true, Options: verdicts},
		field{Name: "outcome", Value: string(match.Outcome)})
	f.Back, f.Exhibit.Match = f.Back+"/decisions", &match
	return v.change(f, func(in input) error {
		review := editor.Review{State: press.Attribution(in.Get("verdict")), Outcome: in.text("outcome"), Reason: in.reason()}
		// An outcome that is still the source's goes on following the source.
		if match.State != press.AttributionConfirmed && review.Outcome == string(match.Outcome) {
			review.Outcome = ""
		}
		return v.editor.ReviewDecision(v.ctx, card.Slug, match.ID, review)
	})
}

func enterDecision(v *visit, card press.Card) error {
	f := outletForm("decision", card,
		field{Name: "authority", Required: true}, field{Name: "reference", Required: true}, field{Name: "date", Type: "date", Required: true},
		field{Name: "title", Required: true}, field{Name: "outcome"}, field{Name: "source_url", Required: true})
	f.Back += "/decisions"
	return v.change(f, func(in input) error {
		return v.editor.EnterDecision(v.ctx, card.Slug, editor.NewDecision{
			Source: in.Get("authority"), Reference: in.Get("reference"), Date: in.text("date"), Title: in.Get("title"),
			Outcome: in.Get("outcome"), URL: in.text("source_url"), Reason: in.reason(),
		})
	})
}
