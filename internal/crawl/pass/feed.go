package pass

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/kiosque/kiosque/feeds"
	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/crawl/gate"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
)

const (
	// distrustAfter bounds how long validators are believed: some servers answer 304 for ever.
	distrustAfter = press.Day
	// adoptAfter is how many polls in a row must be redirected to one address, permanently and
	// successfully, before it replaces the feed's. One such redirect may be a passing mistake.
	adoptAfter = 3
)

// pollFeed applies rule R1.
func (p *pass) pollFeed(ctx context.Context, task crawl.Task) error {
	if task.Feed.CatchUp != nil {
		return p.readOlderPage(ctx, task)
	}
	known := feeds.Validators{ETag: task.Feed.ETag, LastModified: task.Feed.LastModified}
	// Counted to the last poll, not to now: a long interval or a stop is no reason for distrust.
	if task.DoneAt.Sub(task.Feed.LastFullAt) > distrustAfter {
		known = feeds.Validators{}
	}
	client := p.client(task)
	polled, err := feeds.Poll(ctx, client, task.URL, known, fingerprints(task.KnownItems)...)
	if err != nil {
		return p.failPoll(ctx, task, client, err)
	}
	result := p.routine(task, press.OutcomeRead)
	if polled.NotModified {
		result.Outcome = press.OutcomeUnchanged
	}
	poll := newPoll(task, polled, client)
	poll.ReadAt = p.Store.Now()
	if task.Last && poll.NotModified && poll.Feed.URL == task.Feed.URL {
		return p.endUnchanged(ctx, task, poll.Feed, result)
	}
	saved, err := store.SavePoll(uncancelled(ctx), p.Store, task, poll, result)
	if errors.Is(err, crawl.ErrStranger) {
		return p.failPoll(ctx, task, client, fmt.Errorf(
			"it leads to another site, and %w (rule R8): if the feed has moved, give it its new address, %s", crawl.ErrStranger, client.Address()))
	}
	if err != nil || saved.Unfinished {
		return err
	}
	result.NewArticles, result.Warnings = saved.Added, poll.Warnings
	p.report(task, result)
	// Work that has come since the task was taken gets a pass of its own.
	p.ended = task.Last && !mayBringWork(task, poll)
	return nil
}

// endUnchanged ends the commonest pass, whose last task found nothing new, without a search for more work.
func (p *pass) endUnchanged(ctx context.Context, task crawl.Task, feed crawl.Feed, result crawl.Result) error {
	if err := store.EndPassUnchanged(uncancelled(ctx), p.Store, p.claim, task, feed, result); err != nil {
		return err
	}
	p.report(task, result)
	p.ended, p.released = true, true
	return nil
}

// mayBringWork reports whether a poll may have told where its outlet's site is, or called for previews.
func mayBringWork(task crawl.Task, poll crawl.Poll) bool {
	return !task.Outlet.SiteKnown || slices.ContainsFunc(poll.Items, func(item crawl.Item) bool {
		return !item.Skipped && (item.Image == "" || item.Description == "")
	})
}

func (p *pass) failPoll(ctx context.Context, task crawl.Task, client *gate.Client, cause error) error {
	if listed := listedFeeds(task, client, cause); len(listed) > 0 {
		if added, err := store.ReplaceFeed(uncancelled(ctx), p.Store, task, listed); err != nil || added > 0 {
			return err
		}
	}
	return p.handleReadError(ctx, task, client.Resume(), cause, func(result crawl.Result) error {
		state := feedState(result)
		if errors.Is(cause, gate.ErrGone) {
			state, result.NextAt, result.Period = press.FeedGone, time.Time{}, 0
		}
		return store.SaveFeedTrouble(uncancelled(ctx), p.Store, task, state, result)
	})
}

// listedFeeds returns the feeds of a page that was given as a feed, such as a site's /rss/. An
// address that once was a feed, or that redirects, is left to an editor: it may lead to any page.
func listedFeeds(task crawl.Task, client *gate.Client, cause error) []press.FeedDraft {
	page, ok := errors.AsType[*feeds.PageError](cause)
	if !ok || !task.Feed.LastFullAt.IsZero() || !samePublisher(client.Address(), task.URL) || isHome(task, client.Address()) {
		return nil
	}
	var listed []press.FeedDraft
	for _, link := range page.Feeds {
		listed = append(listed, press.FeedDraft{URL: link.URL, Title: link.Title})
	}
	return listed
}

func fingerprints(settled crawl.KnownItems) []feeds.Fingerprint {
	list := make([]feeds.Fingerprint, 0, len(settled))
	for fingerprint := range settled {
		list = append(list, feeds.Fingerprint(fingerprint))
	}
	return list
}

func feedState(result crawl.Result) press.FeedState {
	switch {
	case result.Rule == press.RuleRefusal:
		return press.FeedRefused
	case result.Outcome == press.OutcomeNotSent && result.Rule != press.RuleGone:
		return press.FeedWithheld
	default:
		return press.FeedFailing
	}
}

func newPoll(task crawl.Task, polled feeds.Result, client *gate.Client) crawl.Poll {
	poll := crawl.Poll{Feed: followMove(task.Feed, client.MovedTo()), NotModified: polled.NotModified}
	poll.Feed.ETag, poll.Feed.LastModified = polled.Validators.ETag, polled.Validators.LastModified
	strange := !servesFeed(task, client.Address())
	if polled.NotModified {
		if strange {
			// A 304 from another site proves nothing. Without validators, the next poll gets its document.
			poll.Feed = crawl.Feed{ID: task.Feed.ID, URL: task.Feed.URL}
		}
		return poll
	}
	poll.Title, poll.Warnings = polled.Feed.Title, polled.Feed.Warnings
	poll.SiteURL = press.HomeOfFeed(task.Feed.URL, polled.Feed.SiteURL)
	poll.Items, poll.Next = itemsOf(polled.Feed), olderPage(polled.Feed, client)
	if strange {
		poll.Feed.VouchedHost, poll.MustProveItself = press.HostOf(client.Address()), !linksHome(task, poll.Items)
	}
	return poll
}

func itemsOf(feed *feeds.Feed) []crawl.Item {
	items := make([]crawl.Item, len(feed.Items))
	for i, item := range feed.Items {
		items[i] = crawl.Item{
			GUID: item.GUID, Title: item.Title, Link: item.Link, Published: item.Published, Image: item.Image, Description: item.Description,
			Fingerprint: crawl.Fingerprint(item.Fingerprint), Skipped: item.Skipped,
		}
	}
	return items
}

func followMove(feed crawl.Feed, movedTo string) crawl.Feed {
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
