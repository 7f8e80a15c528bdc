package editor

import (
	"cmp"
	"context"
	"net/url"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/text"
)

// The words that stand for an address in OutletEdit's Sitemap and Offers. An empty one is Off too.
const (
	Off        = "off"
	FromRobots = "auto"
)

// setOptIns turns the readings of rule R7 on or off.
func (e Editor) setOptIns(ctx context.Context, outlet press.Outlet, edit OutletEdit) error {
	if edit.Sitemap != nil {
		if err := e.setSitemap(ctx, outlet, *edit.Sitemap, edit.Reason); err != nil {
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
	if err := e.store.SetPage(ctx, outlet.ID, press.KindOffers, address); err != nil {
		return err
	}
	return e.record(ctx, "set offers", outlet.Slug, cmp.Or(address, Off), edit.Reason)
}

func (e Editor) setSitemap(ctx context.Context, outlet press.Outlet, input, reason string) error {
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
	if hasFeed, err := e.store.HasFeed(ctx, outlet.ID); err != nil {
		return err
	} else if hasFeed && address != "" {
		return press.Conflictf("%s has a feed, and a sitemap only stands in for a missing one (rule R7): pause or remove the feed first", outlet.Slug)
	}
	if err := e.store.SetSitemap(ctx, outlet.ID, address); err != nil {
		return err
	}
	return e.record(ctx, "set sitemap", outlet.Slug, cmp.Or(address, Off), reason)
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
