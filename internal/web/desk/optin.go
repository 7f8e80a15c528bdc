package desk

import (
	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/carddb"
)

// setOptIns turns on or off the readings that only an editor can ask for (R7).
func setOptIns(v *visit, card press.Card) error {
	offers, err := carddb.OffersPage(v.ctx, v.Store, card.ID)
	if err != nil {
		return err
	}
	var sitemap press.FeedHealth
	for _, feed := range card.Feeds {
		if feed.Kind == press.KindSitemap {
			sitemap = feed
		}
	}
	f := outletForm("optin", card,
		watched("sitemap", "text", sitemap.URL), toggle("completes", sitemap.Completes), watched("offers_url", "text", string(offers.URL)))
	return v.change(f, func(in input) error {
		edit := editor.OutletEdit{Sitemap: in.changed("sitemap"), Offers: in.changed("offers_url"), Reason: in.reason()}
		if in.Has("completes") != sitemap.Completes {
			edit.SitemapCompletes = new(!sitemap.Completes)
		}
		return v.editor.Edit(v.ctx, card.Slug, edit)
	})
}
