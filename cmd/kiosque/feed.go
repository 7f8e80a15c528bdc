package main

import (
	"context"
	"slices"
	"time"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/carddb"
	"github.com/kiosque/kiosque/internal/text"
)

type feedCommand struct {
	Slug       string         `arg:"" help:"The outlet's slug."`
	Feed       string         `arg:"" name:"url" help:"The feed's present address."`
	MoveTo     *string        `placeholder:"URL" help:"Its new address. This confirms a move to another site."`
	Interval   *time.Duration `help:"A shorter time between polls, to which the publisher has agreed. 0 ends the agreement."`
	Agreement  string         `help:"With --interval: where the agreement is written, and who signed it."`
	DismissGap bool           `help:"Mark its last gap as seen."`
	Reason     string         `help:"Why, for the record."`
}

func (c feedCommand) Run(ctx context.Context, a *app) error {
	if c.MoveTo == nil && c.Interval == nil && !c.DismissGap {
		return press.Invalidf("give --move-to or --interval, or --dismiss-gap")
	}
	address, err := editor.Address(c.Feed)
	if err != nil {
		return err
	}
	edit := editor.FeedEdit{URL: c.MoveTo, Agreement: c.Agreement, DismissGap: c.DismissGap, Reason: c.Reason}
	if c.Interval != nil {
		edit.IntervalSeconds = new(int(c.Interval.Seconds()))
	}
	return a.change(ctx, func() error {
		card, err := carddb.Card(ctx, a.store, c.Slug)
		if err != nil {
			return err
		}
		i := slices.IndexFunc(card.Feeds, func(feed press.FeedHealth) bool { return text.Identity(feed.URL) == text.Identity(address) })
		if i < 0 {
			return press.NotFoundf("%s has no feed at %s", c.Slug, address)
		}
		return a.editor.EditFeed(ctx, c.Slug, card.Feeds[i].ID, edit)
	}, "Edited the feed of "+c.Slug+".")
}
