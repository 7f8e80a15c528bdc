package editor

import (
	"context"

	"github.com/kiosque/kiosque/internal/press"
)

// Lift ends a site's refusals before their term, which takes a reason (X1).
func (e Editor) Lift(ctx context.Context, input, reason string) error {
	if _, err := required("the reason for lifting a refusal", reason, maxReason); err != nil {
		return err
	}
	return e.changeDomain(ctx, input, func(e Editor, domain string) error {
		lifted, err := e.store.LiftRefusals(ctx, domain)
		if err != nil {
			return err
		}
		if lifted == 0 {
			return press.NotFoundf("no refusal is recorded for %s", domain)
		}
		return e.record(ctx, "lift", domain, "", reason)
	})
}

func (e Editor) changeDomain(ctx context.Context, input string, change func(Editor, string) error) error {
	domain, err := press.ParseDomain(input)
	if err != nil {
		return err
	}
	return e.write(ctx, func(e Editor) error { return change(e, domain) })
}
