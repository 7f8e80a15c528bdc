package profile

import (
	"context"
	"slices"

	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/registers/attribution"
	"github.com/kiosque/kiosque/internal/store/pg"
	"github.com/kiosque/kiosque/internal/store/registerdb"
)

func attribute(ctx context.Context, tx *pg.Tx, index *attribution.Index) error {
	decisions, err := registerdb.SourceDecisions(ctx, tx)
	if err != nil {
		return err
	}
	var matches []registers.FoundMatch
	for _, decision := range decisions {
		for _, match := range index.Match(decision.SourceDecision) {
			matches = append(matches, registers.FoundMatch{OutletID: match.OutletID, DecisionID: decision.ID, State: match.State, Matched: match.Name})
		}
	}
	if err := registerdb.ReplaceFoundMatches(ctx, tx, matches); err != nil {
		return err
	}
	return findTwins(ctx, tx, decisions)
}

// findTwins ties each decision that an editor entered to the sources' records of it, so that a card has it once.
func findTwins(ctx context.Context, tx *pg.Tx, decisions []registerdb.StoredDecision) error {
	entries, err := registerdb.EnteredDecisions(ctx, tx)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		var twins []int64
		for _, decision := range decisions {
			if attribution.Same(entry.Decision, decision.Source, decision.SourceDecision) {
				twins = append(twins, decision.ID)
			}
		}
		// Any write to decisions asks for another update, so none is made in vain.
		if slices.Equal(twins, entry.Twins) {
			continue
		}
		if err := registerdb.SetTwins(ctx, tx, entry.ID, twins); err != nil {
			return err
		}
	}
	return nil
}
