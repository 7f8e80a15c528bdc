package worker

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"

	"github.com/kiosque/kiosque/internal/gate"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/sitemap"
)

var errNoNews = errors.New("no news sitemap was found: give its address")

// pollSitemap reads the next document of a sitemap's poll (R7). The task stays due until the last.
func (p *pass) pollSitemap(ctx context.Context, task press.Task) error {
	walk, err := p.Store.Walk(lasting(ctx), task.Feed.ID)
	if err != nil {
		return err
	}
	client := p.client(task)
	items, err := p.step(ctx, task, client, &walk)
	if err != nil {
		return p.settle(ctx, task, client.Resume(), err, func(result press.Result) error {
			return p.Store.SaveSitemapTrouble(lasting(ctx), task, walk, feedState(result), result)
		})
	}
	result := p.routine(task, press.OutcomeRead)
	if !walk.Changed {
		result.Outcome = press.OutcomeUnchanged
	}
	if result.NewArticles, err = p.Store.SaveSitemapStep(lasting(ctx), task, walk, items, result); err != nil {
		return err
	}
	if len(walk.Queue) == 0 {
		result.Warnings = walk.Warnings
		p.report(task, result)
	}
	return nil
}

// step advances a walk by one document. An error ends the poll, or has it wait.
func (p *pass) step(ctx context.Context, task press.Task, client *gate.Client, walk *press.Walk) ([]press.Item, error) {
	if hasFeed, err := p.Store.HasFeed(lasting(ctx), task.Outlet.ID); err != nil {
		return nil, ourFault(err)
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
		known = press.Validators{}
	}
	fetched, err := sitemap.Fetch(ctx, client, address, known)
	var items []press.Item
	if err == nil {
		items, err = absorbSitemap(task, walk, address, fetched)
	}
	nothingRead := len(walk.Queue) == 0 && len(walk.Read) == 0
	switch {
	case err != nil && (nothingRead || !concernsOneDocument(err)):
		return nil, err
	case err != nil:
		walk.Warnings = append(walk.Warnings, detailOf(err))
	case nothingRead:
		return nil, errNoNews
	}
	return items, nil
}

func startWalk(ctx context.Context, task press.Task, client *gate.Client, walk *press.Walk) error {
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

func follow(walk *press.Walk, listed []string) {
	if walk.Enqueue(sitemap.LikelyNews(listed)) {
		walk.Warnings = append(walk.Warnings, fmt.Sprintf("some sitemaps were left out: a poll makes %d requests at most", press.MaxSitemapRequests))
	}
}

// absorbSitemap returns a document's articles, or queues its children. A sitemap speaks only for
// its own site and the outlet's.
func absorbSitemap(task press.Task, walk *press.Walk, address string, fetched sitemap.Result) ([]press.Item, error) {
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
		walk.Read = map[string]press.Validators{}
	}
	walk.Read[address] = fetched.Validators
	walk.Changed = walk.Changed || !fetched.NotModified
	walk.Overlap = walk.Overlap || fetched.NotModified
	listed := len(fetched.News) + fetched.Unusable
	items := slices.DeleteFunc(fetched.News, func(item press.Item) bool { return isForeign(item.Link) })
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
