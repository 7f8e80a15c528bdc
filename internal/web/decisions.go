package web

import (
	"slices"

	"github.com/kiosque/kiosque/internal/press"
)

// decisionLine is what a card has from one source of decisions. An authority that only editors cite has no check.
type decisionLine struct {
	press.DecisionSummary
	Check press.Check
}

// FinesSum is the sum of the fines, as prices are written.
func (l decisionLine) FinesSum() float64 { return float64(l.FinesEUR) }

// DecisionLines returns the totals, with the checks without which they mean nothing.
func (v cardView) DecisionLines() []decisionLine {
	lines := make([]decisionLine, len(v.DecisionSummaries))
	for i, summary := range v.DecisionSummaries {
		lines[i] = decisionLine{summary, v.Checks[press.SourceName(summary.Source)]}
	}
	return lines
}

// FullyChecked reports whether every source of decisions has had its say.
func (v cardView) FullyChecked() bool {
	return !slices.ContainsFunc(v.DecisionLines(), func(l decisionLine) bool { return l.Check.State != "" && l.Check.State != press.SourceOK })
}
