package main

import (
	"context"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/registerdb"
)

type catalogCommand struct {
	List catalogListCommand `cmd:"" help:"List the online services of political and general information, and which are followed."`
	Add  catalogAddCommand  `cmd:"" help:"Add those that are new. Sends no request."`
}

type catalogScope struct {
	All bool `help:"Every online service, whatever it covers."`
}

type catalogListCommand struct {
	Scope catalogScope `embed:""`
}

func (c catalogListCommand) Run(ctx context.Context, a *app) error {
	if err := a.open(ctx); err != nil {
		return err
	}
	catalog, err := registerdb.Catalog(ctx, a.store, c.Scope.All)
	if err != nil {
		return err
	}
	return show(a.out, catalog, func(s *sheet) {
		s.row("SERVICE", "STATE", "OUTLET", "SIREN", "PUBLISHER")
		for _, service := range catalog {
			s.row(service.Title, string(service.State), orDash(string(service.Media)), orDash(string(service.SIREN)), string(service.Publisher))
		}
		s.line("%s, of which %d can be added.", plural(len(catalog), "service"), catalog.Count(press.CatalogNew))
	})
}

type catalogAddCommand struct {
	Scope catalogScope `embed:""`
}

func (c catalogAddCommand) Run(ctx context.Context, a *app) error {
	if err := a.open(ctx); err != nil {
		return err
	}
	result, err := a.editor.AddCatalog(ctx, c.Scope.All)
	if err != nil {
		return err
	}
	return show(a.out, result, func(s *sheet) {
		s.line("%s in the catalogue; added %s.", plural(result.Services, "service"), plural(result.Added, "outlet"))
		leftOut := func(count int, why string) {
			if count > 0 {
				s.line("Left out %d: %s.", count, why)
			}
		}
		leftOut(result.Followed, "followed already")
		leftOut(result.Awaiting, "perhaps followed under another address, which an editor can settle on the desk")
		leftOut(result.Excluded, "excluded")
		leftOut(result.Removed, "removed by an editor")
		leftOut(result.NoSite, "newsletters and applications, with no site")
		if result.Added > 0 {
			s.line("A worker, or \"kiosque run\", now finds their feeds and pages.")
		}
	})
}
