package main

import (
	"context"
	"strings"

	"github.com/kiosque/kiosque/internal/press"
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
		describeOutlets(s, excluded.Outlets)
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
	return a.change(ctx, func() error { return a.editor.Unexclude(ctx, c.Domain, c.Reason) }, c.Domain+" is no longer excluded.")
}

// describeOutlets says which outlets a domain or an address reaches.
func describeOutlets(s *sheet, outlets []press.CoveredOutlet) {
	if len(outlets) == 0 {
		s.line("This reaches no outlet that is followed at present.")
		return
	}
	names := make([]string, len(outlets))
	for i, outlet := range outlets {
		if names[i] = outlet.Media; !outlet.Whole {
			names[i] += " (in part)"
		}
	}
	s.line("This reaches %s: %s.", plural(len(outlets), "outlet"), strings.Join(names, ", "))
}
