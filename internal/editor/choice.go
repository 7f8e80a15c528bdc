package editor

import (
	"context"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/carddb"
)

// Propose adds the outlet at an address and has it read now. If the address is a site's, the feeds
// that it advertises are not requested until ChooseFeeds.
func (e Editor) Propose(ctx context.Context, address string) (added Added, err error) {
	draft, err := DraftOf(address, nil)
	if err != nil {
		return added, err
	}
	err = e.inTx(ctx, func(e txEditor) error {
		added, err = e.AddWhole(ctx, draft)
		if err != nil || !added.Created {
			return err
		}
		part := press.PartAll
		if added.Feeds == 0 {
			part = press.PartFacts
			if err := carddb.OpenFeedChoice(ctx, e.tx, added.Outlet.ID); err != nil {
				return err
			}
		}
		_, err = e.Refresh(ctx, []press.Outlet{added.Outlet}, part, "")
		return err
	})
	return added, err
}

// ChooseFeeds gives an outlet the feeds that an editor chose, and forgets the others that were offered.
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
		return carddb.CloseFeedChoice(ctx, e.tx, outlet.ID)
	})
}
