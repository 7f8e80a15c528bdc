package editor

import (
	"context"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/carddb"
)

// OutletEdit changes an outlet. A field left nil stays as it is.
type OutletEdit struct {
	Name             *string   `json:"name,omitempty" example:"Le Courrier du Levant"`
	SiteURL          *string   `json:"site_url,omitempty" doc:"A move to another site drops the pages found on the former one, and their facts."`
	SIREN            *string   `json:"siren,omitempty" doc:"Empty withdraws the editor's entry."`
	Aliases          *[]string `json:"aliases,omitempty" doc:"The whole list."`
	Paused           *bool     `json:"paused,omitempty"`
	Pages            PagesEdit `json:"pages,omitzero"`
	Sitemap          *string   `json:"sitemap,omitempty" doc:"A news sitemap to read for want of a feed: its address, auto for those that robots.txt lists, or off."`
	SitemapCompletes *bool     `json:"sitemap_completes,omitempty" doc:"Read the sitemap beside the outlet's feeds, and not only for want of one."`
	Offers           *string   `json:"offers,omitempty" doc:"The page or product feed to read subscription offers from, a sitemap to pick that page from, or off."`
	Reason           string    `json:"reason,omitempty"`
}

// PagesEdit gives the addresses of an outlet's own pages. An empty one has the bot look for it again.
type PagesEdit struct {
	Legal   *string `json:"legal,omitempty"`
	Charter *string `json:"charter,omitempty"`
	About   *string `json:"about,omitempty"`
}

// Edit changes an outlet, all at once or not at all.
func (e Editor) Edit(ctx context.Context, slug string, edit OutletEdit) error {
	return e.changeOutlet(ctx, slug, func(e txEditor, before press.Outlet) error {
		after, err := edit.applyTo(before)
		if err != nil {
			return err
		}
		if press.PlaceOf(after.SiteURL) != press.PlaceOf(before.SiteURL) {
			if err := e.checkNotBarred(ctx, before); err != nil {
				return err
			}
		}
		if err := e.update(ctx, before, after, edit.Reason); err != nil {
			return err
		}
		if err := e.setOptIns(ctx, after, edit); err != nil {
			return err
		}
		if err := e.setPages(ctx, after, edit.Pages, edit.Reason); err != nil || edit.Paused == nil {
			return err
		}
		return e.SetPaused(ctx, slug, *edit.Paused, edit.Reason)
	})
}

func (edit OutletEdit) applyTo(outlet press.Outlet) (_ press.Outlet, err error) {
	if edit.Name != nil {
		outlet.Named = true
		if outlet.Name, err = required("the name", *edit.Name, maxName); err != nil {
			return outlet, err
		}
	}
	if edit.SiteURL != nil {
		outlet.SiteKnown = true
		if outlet.SiteURL, err = siteAddress(*edit.SiteURL); err != nil {
			return outlet, err
		}
	}
	if edit.SIREN != nil {
		outlet.SIREN = ""
		if *edit.SIREN != "" {
			if outlet.SIREN, err = press.ParseSIREN(*edit.SIREN); err != nil {
				return outlet, err
			}
		}
	}
	if edit.Aliases != nil {
		outlet.Aliases, err = mergeAliases(nil, *edit.Aliases)
	}
	return outlet, err
}

func (e txEditor) setPages(ctx context.Context, outlet press.Outlet, pages PagesEdit, reason string) error {
	for i, given := range []*string{pages.Legal, pages.Charter, pages.About} {
		if given == nil {
			continue
		}
		kind := press.OwnPages[i]
		address, err := optionalAddress(*given)
		if err == nil {
			err = carddb.SetPage(ctx, e.tx, outlet.ID, kind, address)
		}
		if err == nil {
			err = e.record("set page", outlet.Slug, string(kind)+": "+address, reason)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// checkNotBarred refuses a change that would take an outlet's feeds out from under its exclusion (X2).
func (e txEditor) checkNotBarred(ctx context.Context, outlet press.Outlet) error {
	barred, err := store.Barred(ctx, e.tx, outlet)
	if barred {
		return press.Conflictf("%s is excluded or suspended, and its feeds would escape that", outlet.Slug)
	}
	return err
}
