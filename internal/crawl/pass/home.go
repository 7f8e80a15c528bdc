package pass

import (
	"bytes"
	"context"
	"net/url"

	"github.com/kiosque/kiosque/feeds"
	"github.com/kiosque/kiosque/institutional"
	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/crawl/gate"
	"github.com/kiosque/kiosque/internal/crawl/survey"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/carddb"
)

// readHome reads a home page for its links, if any is lacking (R4).
func (p *pass) readHome(ctx context.Context, task crawl.Task) error {
	needed, err := carddb.HomeNeeded(uncancelled(ctx), p.Store, task.Outlet.ID)
	if err != nil {
		return err
	}
	if !needed {
		result := p.routine(task, press.OutcomeNotSent)
		result.Rule, result.Detail = press.RuleOwnPages, "not needed: the addresses of the three pages are known"
		return store.FinishTask(uncancelled(ctx), p.Store, task, result)
	}
	home, surveyed, err := carddb.TakeSurveyedHome(uncancelled(ctx), p.Store, task.URL)
	if err != nil {
		return err
	}
	client := p.client(task)
	if !surveyed {
		home, err = p.fetchHome(ctx, client, task)
	}
	if err != nil {
		return p.handleReadError(ctx, task, client.Resume(), err, func(result crawl.Result) error {
			return carddb.SavePage(uncancelled(ctx), p.Store, task, pageState(result), result)
		})
	}
	result := p.routine(task, press.OutcomeRead)
	if err := carddb.SaveHome(uncancelled(ctx), p.Store, task, home, result); err != nil {
		return err
	}
	p.report(task, result)
	return nil
}

func (p *pass) fetchHome(ctx context.Context, client *gate.Client, task crawl.Task) (crawl.Home, error) {
	document, err := institutional.Fetch(ctx, client, task.URL)
	if err != nil {
		return crawl.Home{}, err
	}
	address, err := url.Parse(document.URL)
	if err != nil {
		return crawl.Home{}, err
	}
	if err := p.checkLanding(ctx, task, document.URL); err != nil {
		return crawl.Home{}, err
	}
	// Nothing in an address need show that it is a feed's.
	if feed, err := feeds.Parse(bytes.NewReader(document.Body), address, document.ContentType); err == nil {
		return crawl.Home{Name: press.NameInTitle(feed.Title, task.URL), Feeds: []press.FeedDraft{{URL: task.URL}}, SiteURL: press.RootOf(task.URL)}, nil
	}
	if err := checkNoWall(task, document); err != nil {
		return crawl.Home{}, err
	}
	home, tag, err := survey.ParseHome(task.URL, document)
	if err != nil {
		return crawl.Home{}, err
	}
	return home, p.noteMetaTag(ctx, task.Kind, document.URL, tag, true)
}
