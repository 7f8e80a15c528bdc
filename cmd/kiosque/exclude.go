package main

import "context"

type excludeCommand struct {
	Domain string `arg:"" help:"The domain, which covers its subdomains and its outlets' feeds hosted elsewhere."`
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
		if c.Purge {
			s.line("Purged %s.", plural(excluded.Purged, "article"))
		}
	})
}

type unexcludeCommand struct {
	Domain string `arg:"" help:"The domain, as it was excluded."`
	Reason string `help:"Why, for the record."`
}

func (c unexcludeCommand) Run(ctx context.Context, a *app) error {
	return a.change(ctx, func() error { return a.editor.Unexclude(ctx, c.Domain, c.Reason) }, c.Domain+" is no longer excluded.")
}
