package pass

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/crawl/gate"
	"github.com/kiosque/kiosque/internal/crawl/sitemap"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
)

var errNoNews = errors.New("no news sitemap was found: give its address")

// pollSitemap reads the next document of a sitemap's poll (R7). The task stays due until the last.
func (p *pass) pollSitemap(ctx context.Context, task crawl.Task) error {
	poll, err := store.SitemapPoll(uncancelled(ctx), p.Store, task.Feed.ID)
	if err != nil {
		return err
	}
	client := p.client(task)
	items, err := p.readNextSitemap(ctx, task, client, &poll)
	if err != nil {
		return p.handleReadError(ctx, task, client.Resume(), err, func(result crawl.Result) error {
			return store.SaveSitemapTrouble(uncancelled(ctx), p.Store, task, poll, feedState(result), result)
		})
	}
	result := p.routine(task, press.OutcomeRead)
	if !poll.Changed {
		result.Outcome = press.OutcomeUnchanged
	}
	if result.NewArticles, err = store.SaveSitemapStep(uncancelled(ctx), p.Store, task, poll, items, result); err != nil {
		return err
	}
	if len(poll.Queue) == 0 {
		result.Warnings = poll.Warnings
		p.report(task, result)
	}
	return nil
}

// readNextSitemap advances a poll by one document. An error ends the poll, or makes it wait.
func (p *pass) readNextSitemap(ctx context.Context, task crawl.Task, client *gate.Client, poll *crawl.SitemapPoll) ([]crawl.Item, error) {
	if hasFeed, err := store.HasFeed(uncancelled(ctx), p.Store, task.Outlet.ID); err != nil {
		return nil, gate.LedgerError(err)
	} else if hasFeed && !task.Feed.Completes {
		return nil, &gate.Stop{Rule: press.RuleOptIn, Reason: "the outlet has a feed, which replaces its sitemap"}
	}
	if len(poll.Queue) == 0 {
		if err := startSitemapPoll(ctx, task, client, poll); err != nil {
			return nil, err
		}
	}
	address := poll.Queue[0]
	poll.Queue, poll.Asked = poll.Queue[1:], append(poll.Asked, address)
	known := poll.Known[address]
	if task.DoneAt.Sub(task.Feed.LastFullAt) > distrustAfter {
		known = crawl.Validators{}
	}
	fetched, err := sitemap.Fetch(ctx, client, address, known)
	var items []crawl.Item
	if err == nil {
		items, err = takeSitemap(task, poll, address, fetched)
	}
	nothingRead := len(poll.Queue) == 0 && len(poll.Read) == 0
	switch {
	case err != nil && (nothingRead || !concernsOneDocument(err)):
		return nil, err
	case err != nil:
		poll.Warnings = append(poll.Warnings, crawl.Detail(err.Error()))
	case nothingRead:
		return nil, errNoNews
	}
	return items, nil
}

func startSitemapPoll(ctx context.Context, task crawl.Task, client *gate.Client, poll *crawl.SitemapPoll) error {
	address, err := url.Parse(task.URL)
	if err != nil {
		return err
	}
	listed := []string{task.URL}
	if address.Path == "/robots.txt" {
		if listed, err = client.Sitemaps(ctx, address); err != nil {
			return err
		}
	}
	queueSitemaps(poll, listed)
	if len(poll.Queue) == 0 {
		return fmt.Errorf("%s lists no sitemap: give its address", task.URL)
	}
	return nil
}

func queueSitemaps(poll *crawl.SitemapPoll, listed []string) {
	if poll.Enqueue(sitemap.LikelyNews(listed)) {
		poll.Warnings = append(poll.Warnings, fmt.Sprintf("some sitemaps were left out: a poll makes %d requests at most", press.MaxSitemapRequests))
	}
}

// takeSitemap returns a document's articles, or queues its children. A sitemap speaks only for
// its own site and the outlet's.
func takeSitemap(task crawl.Task, poll *crawl.SitemapPoll, address string, fetched sitemap.Result) ([]crawl.Item, error) {
	isForeign := func(link string) bool {
		site := press.SiteOf(link)
		return site != press.SiteOf(address) && site != press.SiteOf(task.Outlet.SiteURL)
	}
	if fetched.IsIndex {
		// Its validators are not kept: an index can stay the same while its children change.
		queueSitemaps(poll, slices.DeleteFunc(fetched.Children, isForeign))
		return nil, nil
	}
	if len(fetched.News) == 0 && len(fetched.Others) > 0 {
		return nil, fmt.Errorf("%s is not a news sitemap: none of its pages has a news title", address)
	}
	if poll.Read == nil {
		poll.Read = map[string]crawl.Validators{}
	}
	poll.Read[address] = fetched.Validators
	poll.Changed = poll.Changed || !fetched.NotModified
	poll.Overlap = poll.Overlap || fetched.NotModified
	listed := len(fetched.News) + fetched.Unusable
	items := slices.DeleteFunc(fetched.News, func(item crawl.Item) bool { return isForeign(item.Link) })
	if dropped := listed - len(items); dropped > 0 {
		poll.Warnings = append(poll.Warnings, fmt.Sprintf("%s: dropped %d entries whose address is unusable or on another site", address, dropped))
	}
	return items, nil
}

// concernsOneDocument reports whether a poll can go on to its other documents after an error.
func concernsOneDocument(err error) bool {
	if stop, ok := errors.AsType[*gate.Stop](err); ok {
		return stop.Site == "" && stop.Until.IsZero()
	}
	if failure, ok := errors.AsType[*gate.Failure](err); ok {
		return !failure.Transient
	}
	_, waiting := errors.AsType[*gate.Wait](err)
	return !waiting && !errors.Is(err, gate.ErrLedger)
}
