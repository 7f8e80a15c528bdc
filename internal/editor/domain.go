package editor

import (
	"context"
	"fmt"

	"github.com/kiosque/kiosque/internal/press"
)

// Excluded is what an exclusion did.
type Excluded struct {
	Domain string `json:"domain"`
	Purged int    `json:"purged" doc:"Articles deleted."`
}

// Exclude stops every request to a domain and for its outlets, and on request purges its data (X2).
func (e Editor) Exclude(ctx context.Context, input string, purge bool, reason string) (Excluded, error) {
	domain, err := press.ParseDomain(input)
	if err != nil {
		return Excluded{}, err
	}
	if reason, err = bounded("the reason", reason, maxReason); err != nil {
		return Excluded{}, err
	}
	excluded := Excluded{Domain: domain}
	// The exclusion commits first, so that it holds while a long purge runs, and if that fails.
	err = e.write(ctx, func(e Editor) error {
		if err := e.store.Exclude(ctx, press.Exclusion{Domain: domain, Rule: press.RuleExclusion, Reason: reason}); err != nil {
			return err
		}
		return e.record(ctx, "exclude", domain, "", reason)
	})
	if err != nil || !purge {
		return excluded, err
	}
	err = e.write(ctx, func(e Editor) error {
		if excluded.Purged, err = e.store.Purge(ctx, domain); err != nil {
			return err
		}
		return e.record(ctx, "purge", domain, fmt.Sprintf("%d articles", excluded.Purged), reason)
	})
	return excluded, err
}

// Unexclude undoes an exclusion.
func (e Editor) Unexclude(ctx context.Context, input, reason string) error {
	return e.changeDomain(ctx, input, func(e Editor, domain string) error {
		found, err := e.store.Unexclude(ctx, domain, press.RuleExclusion)
		if err != nil {
			return err
		}
		if !found {
			return press.NotFoundf("%s has no exclusion of its own", domain)
		}
		return e.record(ctx, "unexclude", domain, "", reason)
	})
}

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
