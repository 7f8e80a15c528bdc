package editor

import (
	"context"
	"fmt"
	"time"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/carddb"
)

// AddFeed gives an outlet a feed.
func (e Editor) AddFeed(ctx context.Context, slug string, feed press.FeedDraft) error {
	return e.inTx(ctx, func(e txEditor) error {
		if _, err := store.Outlet(ctx, e.tx, slug); err != nil {
			return err
		}
		_, err := e.AddWhole(ctx, press.Draft{Slug: slug, Named: true, Feeds: []press.FeedDraft{feed}})
		return err
	})
}

// FeedEdit changes a feed. A field left nil stays as it is.
type FeedEdit struct {
	URL             *string `json:"url,omitempty"`
	Title           *string `json:"title,omitempty"`
	Paused          *bool   `json:"paused,omitempty"`
	Media           *string `json:"media,omitempty" doc:"Moves the feed, with its articles, to the outlet with this slug."`
	IntervalSeconds *int    `json:"interval_s,omitempty" doc:"A shorter time between polls to which the publisher has agreed: 300 at least, or 0 for the usual one."`
	Agreement       string  `json:"agreement,omitempty" doc:"With interval_s: where that agreement is written, and who signed it."`
	DismissGap      bool    `json:"dismiss_gap,omitempty" doc:"Marks its last gap as seen."`
	Reason          string  `json:"reason,omitempty"`
}

// EditFeed changes one of an outlet's feeds, all at once or not at all.
func (e Editor) EditFeed(ctx context.Context, slug string, id int64, edit FeedEdit) error {
	if edit.Media == nil || *edit.Media == slug {
		return e.changeOutlet(ctx, slug, func(e txEditor, outlet press.Outlet) error { return e.editFeed(ctx, outlet, id, edit) })
	}
	return e.transfer(ctx, slug, *edit.Media, func(e txEditor, from, to press.Outlet) error {
		if err := e.editFeed(ctx, from, id, edit); err != nil {
			return err
		}
		if err := store.TransferFeeds(ctx, e.tx, from, to, id); err != nil {
			return err
		}
		if err := carddb.LeaveFeedsToEditors(ctx, e.tx, from.ID); err != nil {
			return err
		}
		address, err := store.FeedAddress(ctx, e.tx, to, id)
		if err != nil {
			return err
		}
		return e.record("move feed", slug, address+" to "+to.Slug, edit.Reason)
	})
}

func (e txEditor) editFeed(ctx context.Context, outlet press.Outlet, id int64, edit FeedEdit) error {
	address, err := store.FeedAddress(ctx, e.tx, outlet, id)
	if err == nil && edit.URL != nil {
		err = e.readdressFeed(ctx, outlet, id, address, edit)
	}
	if err == nil && edit.Title != nil {
		err = e.retitleFeed(ctx, outlet, id, address, edit)
	}
	if err == nil && edit.IntervalSeconds != nil {
		err = e.setFeedInterval(ctx, outlet, id, address, edit)
	}
	if err == nil && edit.DismissGap {
		err = e.DismissGaps(ctx, []int64{id}, edit.Reason)
	}
	if err != nil || edit.Paused == nil {
		return err
	}
	if err := store.PauseFeed(ctx, e.tx, id, *edit.Paused); err != nil {
		return err
	}
	if err := store.AbandonRefreshes(ctx, e.tx, outlet.ID); err != nil {
		return err
	}
	return e.record(pauseAction(*edit.Paused)+" feed", outlet.Slug, address, edit.Reason)
}

func (e txEditor) readdressFeed(ctx context.Context, outlet press.Outlet, id int64, before string, edit FeedEdit) error {
	after, err := Address(*edit.URL)
	if err != nil || after == before {
		return err
	}
	if err := store.ReaddressFeed(ctx, e.tx, id, after); err != nil {
		return err
	}
	return e.record("edit feed", outlet.Slug, before+" to "+after, edit.Reason)
}

func (e txEditor) retitleFeed(ctx context.Context, outlet press.Outlet, id int64, address string, edit FeedEdit) error {
	title, err := bounded("the title", *edit.Title, maxName)
	if err != nil {
		return err
	}
	if err := store.RetitleFeed(ctx, e.tx, id, title); err != nil {
		return err
	}
	return e.record("edit feed", outlet.Slug, address+": "+title, edit.Reason)
}

// setFeedInterval records a publisher's agreement to be polled more often, or its end (R9).
func (e txEditor) setFeedInterval(ctx context.Context, outlet press.Outlet, id int64, address string, edit FeedEdit) (err error) {
	seconds, agreement, detail := *edit.IntervalSeconds, "", address+": the usual interval"
	interval := time.Duration(seconds) * time.Second
	if seconds != 0 {
		if seconds < int(press.MinAgreedInterval.Seconds()) || seconds > int(press.Day.Seconds()) {
			return press.Invalidf("an agreed interval is between 5 minutes and 24 hours")
		}
		if agreement, err = required("the reference of the written agreement", edit.Agreement, maxReason); err != nil {
			return err
		}
		detail = fmt.Sprintf("%s: every %s (%s)", address, interval, agreement)
	}
	if err := store.SetFeedInterval(ctx, e.tx, id, interval, agreement); err != nil {
		return err
	}
	return e.record("edit feed", outlet.Slug, detail, edit.Reason)
}

// RemoveFeed deletes a feed. The articles that it brought stay, and the bot does not bring it back.
func (e Editor) RemoveFeed(ctx context.Context, slug string, id int64, reason string) error {
	return e.changeOutlet(ctx, slug, func(e txEditor, outlet press.Outlet) error {
		address, err := store.FeedAddress(ctx, e.tx, outlet, id)
		if err != nil {
			return err
		}
		if err := store.DeleteFeed(ctx, e.tx, id); err != nil {
			return err
		}
		if err := carddb.LeaveFeedsToEditors(ctx, e.tx, outlet.ID); err != nil {
			return err
		}
		return e.record("remove feed", slug, address, reason)
	})
}
