package main

import (
	"context"

	"github.com/kiosque/kiosque/internal/editor"
)

type editCommand struct {
	Slug             string   `arg:"" help:"The outlet's slug."`
	Name             *string  `help:"Its name."`
	Site             *string  `placeholder:"URL" help:"Its home page."`
	SIREN            *string  `name:"siren" help:"Its publisher's SIREN."`
	Alias            []string `sep:"none" help:"Its aliases, which replace those it has."`
	Legal            *string  `placeholder:"URL" help:"Its legal notice. An empty address has the bot look for the page again."`
	Charter          *string  `placeholder:"URL" help:"Its ethics charter."`
	About            *string  `placeholder:"URL" help:"Its about page."`
	Sitemap          *string  `placeholder:"URL|auto|off" help:"Read its news sitemap for want of a feed. auto takes those that its robots.txt lists."`
	SitemapCompletes *bool    `negatable:"" help:"Read the sitemap beside the outlet's feeds too."`
	Offers           *string  `placeholder:"URL|off" help:"Read its subscription offers from this page or product feed."`
	Reason           string   `help:"Why, for the record."`
}

func (c editCommand) Run(ctx context.Context, a *app) error {
	edit := editor.OutletEdit{
		Name: c.Name, SiteURL: c.Site, SIREN: c.SIREN, Sitemap: c.Sitemap, SitemapCompletes: c.SitemapCompletes,
		Offers: c.Offers, Reason: c.Reason,
		Pages: editor.PagesEdit{Legal: c.Legal, Charter: c.Charter, About: c.About},
	}
	if len(c.Alias) > 0 {
		edit.Aliases = &c.Alias
	}
	return a.change(ctx, func() error { return a.editor.Edit(ctx, c.Slug, edit) }, "Edited "+c.Slug+".")
}
