package editor

import (
	"cmp"
	"context"
	"net/url"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/carddb"
	"github.com/kiosque/kiosque/internal/text"
)

// The words that stand for an address in OutletEdit's Sitemap and Offers. An empty one is Off too.
const (
	Off        = "off"
	FromRobots = "auto"
)

// setOptIns turns the readings of rule R7 on or off.
func (e txEditor) setOptIns(ctx context.Context, outlet press.Outlet, edit OutletEdit) error {
	if edit.Sitemap != nil || edit.SitemapCompletes != nil {
		if err := e.editSitemap(ctx, outlet, edit); err != nil {
			return err
		}
	}
	if edit.Offers == nil {
		return nil
	}
	address, err := optInAddress(*edit.Offers)
	if err != nil {
		return err
	}
	if err := carddb.SetPage(ctx, e.tx, outlet.ID, press.KindOffers, address); err != nil {
		return err
	}
	return e.record("set offers", outlet.Slug, cmp.Or(address, Off), edit.Reason)
}

func (e txEditor) editSitemap(ctx context.Context, outlet press.Outlet, edit OutletEdit) error {
	completes, err := store.SitemapCompletes(ctx, e.tx, outlet.ID)
	if err != nil {
		return err
	}
	if edit.SitemapCompletes != nil {
		completes = *edit.SitemapCompletes
	}
	if edit.Sitemap != nil {
		if err := e.setSitemap(ctx, outlet, *edit.Sitemap, completes, edit.Reason); err != nil {
			return err
		}
	}
	hasSitemap, err := store.SetSitemapCompletes(ctx, e.tx, outlet.ID, completes)
	switch {
	case err != nil || edit.SitemapCompletes == nil:
		return err
	case completes && !hasSitemap:
		return press.Conflictf("%s has no sitemap to complete its feeds: give its address too", outlet.Slug)
	case completes:
		return e.record("set sitemap", outlet.Slug, "beside the feeds", edit.Reason)
	default:
		return e.record("set sitemap", outlet.Slug, "only for want of a feed", edit.Reason)
	}
}

func (e txEditor) setSitemap(ctx context.Context, outlet press.Outlet, input string, completes bool, reason string) error {
	if input == FromRobots {
		root := press.RootOf(outlet.SiteURL)
		// The sitemaps of a host that the outlet has only a part of would bring others' articles.
		if root == "" || text.Identity(root) != text.Identity(outlet.SiteURL) {
			return press.Invalidf("the home page of %s is not the root of a site, whose robots.txt would speak for it: give the sitemap's address", outlet.Slug)
		}
		input = root + "robots.txt"
	}
	address, err := optInAddress(input)
	if err != nil {
		return err
	}
	if hasFeed, err := store.HasFeed(ctx, e.tx, outlet.ID); err != nil {
		return err
	} else if hasFeed && address != "" && !completes {
		return press.Conflictf("%s has a feed (rule R7): say that the sitemap completes it, or pause the feed first", outlet.Slug)
	}
	if err := store.SetSitemap(ctx, e.tx, outlet.ID, address); err != nil {
		return err
	}
	return e.record("set sitemap", outlet.Slug, cmp.Or(address, Off), reason)
}

// optInAddress returns an address as the request log will spell it, or "" for off.
func optInAddress(input string) (string, error) {
	switch input {
	case "", Off:
		return "", nil
	case FromRobots, "on":
		return "", press.Invalidf("%q is not an address: give one, or %q", input, Off)
	}
	address, err := Address(input)
	if err != nil {
		return "", err
	}
	parsed, err := url.Parse(address)
	if err != nil {
		return "", err
	}
	parsed.Fragment, parsed.RawFragment = "", ""
	return parsed.String(), nil
}
