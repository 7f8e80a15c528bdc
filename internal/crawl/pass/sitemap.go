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
	walk, err := store.SitemapPoll(uncancelled(ctx), p.Store, task.Feed.ID)
	if err != nil {
		return err
	}
	client := p.client(task)
	items, err := p.step(ctx, task, client, &walk)
	if err != nil {
		return p.handleReadError(ctx, task, client.Resume(), err, func(result crawl.Result) error {
			return store.SaveSitemapTrouble(uncancelled(ctx), p.Store, task, walk, feedState(result), result)
		})
	}
	result := p.routine(task, press.OutcomeRead)
	if !walk.Changed {
		result.Outcome = press.OutcomeUnchanged
	}
	if result.NewArticles, err = store.SaveSitemapStep(uncancelled(ctx), p.Store, task, walk, items, result); err != nil {
		return err
	}
	if len(walk.Queue) == 0 {
		result.Warnings = walk.Warnings
		p.report(task, result)
	}
	return nil
}

// step advances a walk by one document. An error ends the poll, or has it wait.
func (p *pass) step(ctx context.Context, task crawl.Task, client *gate.Client, walk *crawl.SitemapPoll) ([]crawl.Item, error) {
	if hasFeed, err := store.HasFeed(uncancelled(ctx), p.Store, task.Outlet.ID); err != nil {
		return nil, gate.LedgerError(err)
	} else if hasFeed && !task.Feed.Completes {
		return nil, &gate.Stop{Rule: press.RuleOptIn, Reason: "the outlet has a feed, which replaces its sitemap"}
	}
	if len(walk.Queue) == 0 {
		if err := startWalk(ctx, task, client, walk); err != nil {
			return nil, err
		}
	}
	address := walk.Queue[0]
	walk.Queue, walk.Asked = walk.Queue[1:], append(walk.Asked, address)
	known := walk.Known[address]
	if task.DoneAt.Sub(task.Feed.LastFullAt) > distrustAfter {
		known = crawl.Validators{}
	}
	fetched, err := sitemap.Fetch(ctx, client, address, known)
	var items []crawl.Item
	if err == nil {
		items, err = absorbSitemap(task, walk, address, fetched)
	}
	nothingRead := len(walk.Queue) == 0 && len(walk.Read) == 0
	switch {
	case err != nil && (nothingRead || !concernsOneDocument(err)):
		return nil, err
	case err != nil:
		walk.Warnings = append(walk.Warnings, crawl.Detail(err.Error()))
	case nothingRead:
		return nil, errNoNews
	}
	return items, nil
}

func startWalk(ctx context.Context, task crawl.Task, client *gate.Client, walk *crawl.SitemapPoll) error {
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
	if follow(walk, listed); len(walk.Queue) == 0 {
		return fmt.Errorf("%s lists no sitemap: give its address", task.URL)
	}
	return nil
}

func follow(walk *crawl.SitemapPoll, listed []string) {
	if walk.Enqueue(sitemap.LikelyNews(listed)) {
		walk.Warnings = append(walk.Warnings, fmt.Sprintf("some sitemaps were left out: a poll makes %d requests at most", press.MaxSitemapRequests))
	}
}

// absorbSitemap returns a document's articles, or queues its children. A sitemap speaks only for
// its own site and the outlet's.
func absorbSitemap(task crawl.Task, walk *crawl.SitemapPoll, address string, fetched sitemap.Result) ([]crawl.Item, error) {
	isForeign := func(link string) bool {
		site := press.SiteOf(link)
		return site != press.SiteOf(address) && site != press.SiteOf(task.Outlet.SiteURL)
	}
	if fetched.IsIndex {
		// Its validators are not kept: an index can stay the same while its children change.
		follow(walk, slices.DeleteFunc(fetched.Children, isForeign))
		return nil, nil
	}
	if len(fetched.News) == 0 && len(fetched.Others) > 0 {
		return nil, fmt.Errorf("%s is not a news sitemap: none of its pages has a news title", address)
	}
	if walk.Read == nil {
		walk.Read = map[string]crawl.Validators{}
	}
	walk.Read[address] = fetched.Validators
	walk.Changed = walk.Changed || !fetched.NotModified
	walk.Overlap = walk.Overlap || fetched.NotModified
	listed := len(fetched.News) + fetched.Unusable
	items := slices.DeleteFunc(fetched.News, func(item crawl.Item) bool { return isForeign(item.Link) })
	if dropped := listed - len(items); dropped > 0 {
		walk.Warnings = append(walk.Warnings, fmt.Sprintf("%s: dropped %d entries whose address is unusable or on another site", address, dropped))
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
