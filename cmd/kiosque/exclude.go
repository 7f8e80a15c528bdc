package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/kiosque/kiosque/internal/report"
	"github.com/kiosque/kiosque/internal/store"
)

type excludeCommand struct {
	Domain string `arg:"" help:"A domain with its subdomains, or an address with all below its path. It covers its outlets' feeds hosted elsewhere."`
	Purge  bool   `help:"Also delete what was taken from it. This cannot be undone."`
	Reason string `help:"Why, for the record."`
}

func (c excludeCommand) Run(ctx context.Context, a *app) error {
	if err := a.open(ctx); err != nil {
		return err
	}
	excluded, err := a.editor.Exclude(ctx, c.Domain, c.Purge, c.Reason)
	if err != nil {
		return err
	}
	return show(a.out, excluded, func(s *sheet) {
		s.line("Excluded %s: it gets no request from now on.", excluded.Domain)
		s.line("%s", report.English.Reach(excluded.Outlets))
		if c.Purge {
			s.line("Purged %s.", plural(excluded.Purged, "article"))
		}
	})
}

type unexcludeCommand struct {
	Domain string `arg:"" help:"The domain or address, as it was excluded."`
	Reason string `help:"Why, for the record."`
}

func (c unexcludeCommand) Run(ctx context.Context, a *app) error {
	dossier, err := a.dossier(ctx, c.Domain)
	if err != nil {
		return err
	}
	if err := a.editor.Unexclude(ctx, c.Domain, c.Reason); err != nil {
		return err
	}
	if dossier, err = store.Dossier(ctx, a.store, dossier.Domain); err != nil {
		return err
	}
	lines := []string{fmt.Sprintf("The exclusion of %s is undone.", dossier.Domain), report.English.Reach(dossier.Outlets)}
	for _, other := range dossier.Exclusions {
		lines = append(lines, fmt.Sprintf("Rule %s still stops every request to %s.", other.Rule, other.Domain))
	}
	return a.out.confirm("%s", strings.Join(lines, " "))
}
