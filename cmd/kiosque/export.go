package main

import (
	"context"

	"github.com/kiosque/kiosque/internal/editor/listing"
	"github.com/kiosque/kiosque/internal/store"
)

type exportCommand struct {
	Format string `default:"opml" enum:"opml,csv,xlsx" help:"opml, or else csv or xlsx, which also keep slugs, SIRENs and aliases."`
}

func (c exportCommand) Run(ctx context.Context, a *app) error {
	if err := a.open(ctx); err != nil {
		return err
	}
	drafts, err := store.Drafts(ctx, a.store)
	if err != nil {
		return err
	}
	switch c.Format {
	case "csv":
		return listing.WriteCSV(a.out.stdout, drafts)
	case "xlsx":
		return listing.WriteWorkbook(a.out.stdout, drafts)
	default:
		return listing.WriteOPML(a.out.stdout, drafts)
	}
}
