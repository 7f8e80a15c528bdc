package worker

import (
	"context"

	"github.com/kiosque/kiosque/feeds"
	"github.com/kiosque/kiosque/internal/press"
)

const (
	// distrustAfter bounds how long validators are believed: some servers answer 304 for ever.
	distrustAfter = press.Day
	// adoptAfter is how many polls in a row must be redirected to one address, permanently and
	// successfully, before it replaces the feed's. One such redirect may be a passing mistake.
	adoptAfter = 3
)

// pollFeed applies rule R1.
func (p *pass) pollFeed(ctx context.Context, task press.Task) error {
	known := feeds.Validators{ETag: task.Feed.ETag, LastModified: task.Feed.LastModified}
	// Counted to the last poll, not to now: a long interval or a stop is no reason for distrust.
	if task.DoneAt.Sub(task.Feed.LastFullAt) > distrustAfter {
		known = feeds.Validators{}
	}
	client := p.client(task)
	polled, err := feeds.Poll(ctx, client, task.URL, known, fingerprints(task.Settled)...)
	if err != nil {
		return p.settle(ctx, task, client.Resume(), err, func(result press.Result) error {
			return p.saveFeedTrouble(ctx, task, err, result)
		})
	}
	result := p.routine(task, press.OutcomeRead)
	if polled.NotModified {
		result.Outcome = press.OutcomeUnchanged
	}
	poll := newPoll(task.Feed, polled, client.MovedTo())
	if result.NewArticles, err = p.Store.SavePoll(lasting(ctx), task, poll, result); err != nil {
		return err
	}
	result.Warnings = poll.Warnings
	p.report(task, result)
	// Spare the commonest pass a search for more work. Any that has come since gets a pass of its own.
	p.ended = task.Last && polled.NotModified
	return nil
}

func fingerprints(settled press.Settled) []feeds.Fingerprint {
	list := make([]feeds.Fingerprint, 0, len(settled))
	for fingerprint := range settled {
		list = append(list, feeds.Fingerprint(fingerprint))
	}
	return list
}

func feedState(result press.Result) press.FeedState {
	switch {
	case result.Rule == press.RuleRefusal:
		return press.FeedRefused
	case result.Outcome == press.OutcomeNotSent:
		return press.FeedWithheld
	default:
		return press.FeedFailing
	}
}

func newPoll(feed press.Feed, polled feeds.Result, movedTo string) press.Poll {
	poll := press.Poll{Feed: followMove(feed, movedTo), NotModified: polled.NotModified}
	poll.Feed.ETag, poll.Feed.LastModified = polled.Validators.ETag, polled.Validators.LastModified
	if polled.NotModified {
		return poll
	}
	poll.Title, poll.Warnings = polled.Feed.Title, polled.Feed.Warnings
	poll.SiteURL = homeOf(feed.URL, polled.Feed.SiteURL)
	poll.Items = make([]press.Item, len(polled.Feed.Items))
	for i, item := range polled.Feed.Items {
		poll.Items[i] = press.Item{
			GUID: item.GUID, Title: item.Title, Link: item.Link, Published: item.Published, Image: item.Image, Description: item.Description,
			Fingerprint: press.Fingerprint(item.Fingerprint), Skipped: item.Skipped,
		}
	}
	return poll
}

func followMove(feed press.Feed, movedTo string) press.Feed {
	if movedTo != feed.MovedTo {
		feed.MovedTo, feed.MovedCount = movedTo, 0
	}
	if movedTo != "" {
		feed.MovedCount++
	}
	if feed.MovedCount >= adoptAfter {
		feed.URL, feed.MovedTo, feed.MovedCount = movedTo, "", 0
	}
	return feed
}

// homeOf returns the outlet's address, as far as its feed can be believed on that.
func homeOf(feedURL, claimed string) string {
	switch {
	case claimed == "" || press.LooksLikeFeed(claimed):
		return ""
	case press.SharedHost(feedURL):
		return claimed
	case press.SiteOf(claimed) == press.SiteOf(feedURL):
		return press.RootOf(claimed)
	default:
		return ""
	}
}
