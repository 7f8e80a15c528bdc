package editor

import (
	"context"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
)

// Lift ends a site's refusals before their term, which takes a reason (X1).
func (e Editor) Lift(ctx context.Context, input, reason string) error {
	if _, err := required("the reason for lifting a refusal", reason, maxReason); err != nil {
		return err
	}
	return e.changeDomain(ctx, input, func(e txEditor, domain string) error {
		lifted, err := store.LiftRefusals(ctx, e.tx, domain)
		if err != nil {
			return err
		}
		if lifted == 0 {
			return press.NotFoundf("no refusal is recorded for %s", domain)
		}
		return e.record("lift", domain, "", reason)
	})
}

func (e Editor) changeDomain(ctx context.Context, input string, apply func(txEditor, string) error) error {
	domain, err := press.ParseDomain(input)
	if err != nil {
		return err
	}
	return e.inTx(ctx, func(e txEditor) error { return apply(e, domain) })
}
