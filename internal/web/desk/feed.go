package desk

import (
	"math"
	"slices"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/press"
)

func onFeed(handle func(*visit, press.Card, press.FeedHealth) error) handler {
	return onCard(func(v *visit, card press.Card) error {
		i := slices.IndexFunc(card.Feeds, func(feed press.FeedHealth) bool { return feed.ID == v.id() })
		if i < 0 {
			return press.ErrNotFound
		}
		return handle(v, card, card.Feeds[i])
	})
}

func editFeed(v *visit, card press.Card, feed press.FeedHealth) error {
	owner, err := v.outletChoice("outlet", card.Slug, "")
	if err != nil {
		return err
	}
	paused := feed.State == press.FeedPaused
	var minutes string
	if feed.IntervalSeconds != nil {
		minutes = formatNumber(float64(*feed.IntervalSeconds) / 60)
	}
	f := outletForm("edit_feed", card,
		watched("feed_url", "text", feed.URL), watched("title", "text", string(feed.Title)), owner, toggle("paused", paused),
		watched("interval", "text", minutes), field{Name: "agreement", Type: "text"})
	return v.change(f, func(in input) error {
		edit := editor.FeedEdit{URL: in.changed("feed_url"), Title: in.changed("title"), Media: in.changed("outlet"), Reason: in.reason()}
		if in.Has("paused") != paused {
			edit.Paused = new(!paused)
		}
		if in.changed("interval") != nil {
			agreed, err := in.number("interval")
			if err != nil {
				return err
			}
			edit.IntervalSeconds, edit.Agreement = new(0), in.text("agreement")
			if agreed != nil {
				edit.IntervalSeconds = new(int(min(*agreed*60, math.MaxInt32)))
			}
		}
		return v.editor.EditFeed(v.ctx, card.Slug, feed.ID, edit)
	})
}

func removeFeed(v *visit, card press.Card, feed press.FeedHealth) error {
	f := outletForm("remove_feed", card)
	f.Subject, f.Final = feed.URL, true
	return v.change(f, func(in input) error { return v.editor.RemoveFeed(v.ctx, card.Slug, feed.ID, in.reason()) })
}
