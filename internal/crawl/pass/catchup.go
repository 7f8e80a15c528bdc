package pass

import (
	"context"
	"errors"
	"fmt"

	"github.com/kiosque/kiosque/feeds"
	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/crawl/gate"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
)

// readOlderPage goes on with a poll that may have missed articles (R9). If the page cannot be read,
// the poll ends with what it has, and the gap stays on record.
func (p *pass) readOlderPage(ctx context.Context, task crawl.Task) error {
	catchUp, client := task.Feed.CatchUp, p.client(task)
	polled, cause := feeds.Poll(ctx, client, catchUp.Next, feeds.Validators{})
	if cause == nil && !samePublisher(client.Address(), catchUp.Next) {
		cause = fmt.Errorf("it leads to another site, %s", press.SiteOf(client.Address()))
	}
	save := func(items []crawl.Item, next string) error {
		result := p.routine(task, press.OutcomeRead)
		saved, err := store.SaveOlderPage(uncancelled(ctx), p.Store, task, items, next, result)
		if err == nil && !saved.Unfinished {
			result.NewArticles, result.Warnings = saved.Added, catchUp.Poll.Warnings
			p.report(task, result)
		}
		return err
	}
	if cause == nil {
		return save(itemsOf(polled.Feed), olderPage(polled.Feed, client))
	}
	if wait, ok := errors.AsType[*gate.Wait](cause); ok {
		return p.park(ctx, task, client.Resume(), wait)
	}
	if errors.Is(cause, gate.ErrLedger) {
		return cause
	}
	catchUp.Poll.Warnings = append(catchUp.Poll.Warnings, fmt.Sprintf("older items were not read at %s: %s", catchUp.Next, crawl.Detail(cause.Error())))
	return save(nil, "")
}

// olderPage returns a feed's next page, unless that is another publisher's.
func olderPage(feed *feeds.Feed, client *gate.Client) string {
	if !samePublisher(feed.Next, client.Address()) {
		return ""
	}
	return feed.Next
}
