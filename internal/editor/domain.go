package editor

import (
	"context"
	"fmt"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
)

// Excluded is what an exclusion did.
type Excluded struct {
	Domain  press.Place           `json:"domain"`
	Outlets []press.CoveredOutlet `json:"outlets" doc:"The outlets that it reaches."`
	Purged  int                   `json:"purged" doc:"Articles deleted."`
}

// Exclude stops every request to a domain or an address and for its outlets, and on request purges its data (X2).
func (e Editor) Exclude(ctx context.Context, input string, purge bool, reason string) (excluded Excluded, err error) {
	if reason, err = bounded("the reason", reason, maxReason); err != nil {
		return excluded, err
	}
	// The exclusion commits first, so that it holds while a long purge runs, and if that fails.
	err = e.changePlace(ctx, input, func(e txEditor, place press.Place) error {
		excluded.Domain = place
		if excluded.Outlets, err = store.CoveredOutlets(ctx, e.tx, place); err != nil {
			return err
		}
		if err := store.Exclude(ctx, e.tx, press.Exclusion{Domain: place, Rule: press.RuleExclusion, Reason: reason}); err != nil {
			return err
		}
		return e.record("exclude", string(place), "", reason)
	})
	if err != nil || !purge {
		return excluded, err
	}
	err = e.inTx(ctx, func(e txEditor) error {
		if excluded.Purged, err = store.Purge(ctx, e.tx, excluded.Domain); err != nil {
			return err
		}
		return e.record("purge", string(excluded.Domain), fmt.Sprintf("%d articles", excluded.Purged), reason)
	})
	return excluded, err
}

// Unexclude undoes an exclusion.
func (e Editor) Unexclude(ctx context.Context, input, reason string) error {
	return e.changePlace(ctx, input, func(e txEditor, place press.Place) error {
		found, err := store.Unexclude(ctx, e.tx, place, press.RuleExclusion)
		if err != nil {
			return err
		}
		if !found {
			return press.NotFoundf("%s has no exclusion of its own", place)
		}
		return e.record("unexclude", string(place), "", reason)
	})
}

func (e Editor) changePlace(ctx context.Context, input string, apply func(txEditor, press.Place) error) error {
	place, err := press.ParsePlace(input)
	if err != nil {
		return err
	}
	return e.inTx(ctx, func(e txEditor) error { return apply(e, place) })
}
