package main

import (
	"context"

	"github.com/kiosque/kiosque/internal/editor/listing"
	"github.com/kiosque/kiosque/internal/store"
)

type exportCommand struct {
	Format string `default:"opml" enum:"opml,csv" help:"opml, or csv, which also keeps slugs, SIRENs and aliases."`
}

func (c exportCommand) Run(ctx context.Context, a *app) error {
	if err := a.open(ctx); err != nil {
		return err
	}
	drafts, err := store.Drafts(ctx, a.store)
	if err != nil {
		return err
	}
	if c.Format == "csv" {
		return listing.WriteCSV(a.out.stdout, drafts)
	}
	return listing.WriteOPML(a.out.stdout, drafts)
}
