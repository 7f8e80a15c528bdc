package editor

import (
	"cmp"
	"context"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/carddb"
)

// Confirm adds a proposal as an editor has amended it. The bot then gives the outlet no other feed.
func (e Editor) Confirm(ctx context.Context, chosen press.Draft, offered []press.FeedDraft) (added Added, err error) {
	chosen.Named, chosen.SlugByHost = true, true
	if chosen.SiteURL != "" {
		if chosen.SiteURL, err = siteAddress(chosen.SiteURL); err != nil {
			return added, err
		}
	}
	err = e.inTx(ctx, func(e txEditor) error {
		if added, err = e.AddWhole(ctx, chosen); err != nil || !added.Created {
			return err
		}
		if err := carddb.LeaveFeedsToEditors(ctx, e.tx, added.Outlet.ID); err != nil {
			return err
		}
		_, err = carddb.OfferFeeds(ctx, e.tx, added.Outlet.ID, offered)
		return err
	})
	return added, err
}

// AddAddress adds what is at an address without asking: a feed, or a site with the feeds that it advertises.
// What is given of the outlet, such as its name, comes before what its site says.
func (e Editor) AddAddress(ctx context.Context, surveyor Surveyor, typed string, given press.Draft) (added Added, err error) {
	address, err := siteAddress(typed)
	if err != nil {
		return added, err
	}
	draft := given
	draft.SiteURL, draft.Feeds = address, nil
	if _, err := checkDraft(draft); err != nil {
		return added, err // before any request is sent
	}
	proposal, err := e.Propose(ctx, surveyor, typed)
	if err != nil {
		return added, err
	}
	switch {
	case proposal.IsFeed:
		draft.SiteURL, draft.Feeds = "", proposal.Feeds[:1]
		if proposal.Outlet.ID == 0 {
			draft.SiteURL = proposal.SiteURL
		}
	case given.Named && !press.IsRoot(address) && !press.LooksLikeArticle(address) && !press.LooksLikeFeed(address):
		// Whoever names a part of a site means it as an outlet of its own.
		return e.Add(ctx, draft)
	default:
		draft.SiteURL = cmp.Or(proposal.SiteURL, proposal.Outlet.SiteURL, address)
	}
	if !given.Named {
		draft.Slug = proposal.Outlet.Slug
	}
	err = e.inTx(ctx, func(e txEditor) error {
		if added, err = e.Add(ctx, draft); err != nil || !added.Created {
			return err
		}
		if !proposal.IsFeed {
			for _, feed := range proposal.Feeds {
				if _, err := e.addFeed(ctx, added.Outlet, feed); err != nil {
					return err
				}
			}
		}
		return store.Learn(ctx, e.tx, added.Outlet, proposal.Name, "")
	})
	return added, err
}

// ChooseFeeds gives an outlet the feeds that an editor chose. The bot then gives it no other.
func (e Editor) ChooseFeeds(ctx context.Context, slug string, feeds []press.FeedDraft) error {
	if len(feeds) == 0 {
		return press.Invalidf("choose a feed, or give the address of one")
	}
	return e.inTx(ctx, func(e txEditor) error {
		outlet, err := store.Outlet(ctx, e.tx, slug)
		if err != nil {
			return err
		}
		if _, err := e.AddWhole(ctx, press.Draft{Slug: slug, Named: true, Feeds: feeds}); err != nil {
			return err
		}
		return carddb.LeaveFeedsToEditors(ctx, e.tx, outlet.ID)
	})
}
