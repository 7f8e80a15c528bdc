package main

import (
	"fmt"
	"strings"

	"github.com/kiosque/kiosque/internal/press"
)

func outcomeOf(decision press.Decision) string {
	if decision.FineEUR == nil {
		return orDash(decision.Outcome)
	}
	return fmt.Sprintf("%s (%d EUR)", orDash(decision.Outcome), *decision.FineEUR)
}

func describeDecisionSummary(s *sheet, summary press.DecisionSummary) {
	var parts []string
	for _, outcome := range summary.Outcomes {
		parts = append(parts, fmt.Sprintf("%s: %d", orDash(outcome.Outcome), outcome.Count))
	}
	if summary.Fines > 0 {
		parts = append(parts, fmt.Sprintf("fines of a known amount: %d, for %d EUR", summary.Fines, summary.FinesEUR))
	}
	if summary.Waiting > 0 {
		parts = append(parts, fmt.Sprintf("awaiting review: %d", summary.Waiting))
	}
	if len(summary.Names) > 0 {
		parts = append(parts, "searched for "+strings.Join(summary.Names, ", "))
	}
	if len(parts) > 0 {
		s.row("", fmt.Sprintf("%s: %d in all; %s", summary.Source, summary.Total, strings.Join(parts, "; ")))
	}
}
