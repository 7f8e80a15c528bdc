package worker

import (
	"bytes"
	"context"
	"net/url"
	"strings"

	"github.com/kiosque/kiosque/feeds"
	"github.com/kiosque/kiosque/institutional"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/text"
)

// readHome reads a home page for its links, if any is lacking (R4).
func (p *pass) readHome(ctx context.Context, task press.Task) error {
	needed, err := p.Store.HomeNeeded(lasting(ctx), task.Outlet.ID)
	if err != nil {
		return err
	}
	if !needed {
		result := p.routine(task, press.OutcomeNotSent)
		result.Rule, result.Detail = press.RuleOwnPages, "not needed: the addresses of the three pages are known"
		return p.Store.FinishTask(lasting(ctx), task, result)
	}
	client := p.client(task)
	document, err := institutional.Fetch(ctx, client, task.URL)
	var home press.Home
	if err == nil {
		home, err = p.parseHome(ctx, task, document)
	}
	if err != nil {
		return p.settle(ctx, task, client.Resume(), err, func(result press.Result) error {
			return p.Store.SavePage(lasting(ctx), task, pageState(result), result)
		})
	}
	result := p.routine(task, press.OutcomeRead)
	if err := p.Store.SaveHome(lasting(ctx), task, home, result); err != nil {
		return err
	}
	p.report(task, result)
	return nil
}

func (p *pass) parseHome(ctx context.Context, task press.Task, document institutional.Document) (press.Home, error) {
	address, err := url.Parse(document.URL)
	if err != nil {
		return press.Home{}, err
	}
	if err := p.checkLanding(ctx, task, document.URL); err != nil {
		return press.Home{}, err
	}
	// Nothing in an address need show that it is a feed's.
	if feed, err := feeds.Parse(bytes.NewReader(document.Body), address, document.ContentType); err == nil {
		return press.Home{Name: feed.Title, Feeds: []press.FeedDraft{{URL: task.URL}}, SiteURL: press.RootOf(task.URL)}, nil
	}
	if err := checkNoWall(task, document); err != nil {
		return press.Home{}, err
	}
	page, err := institutional.Parse(document)
	if err != nil {
		return press.Home{}, err
	}
	if err := p.noteMetaTag(ctx, task.Kind, document.URL, page.Reservation(), true); err != nil {
		return press.Home{}, err
	}
	site, err := feeds.Discover(bytes.NewReader(document.Body), address, document.ContentType)
	links := page.Links()
	home := press.Home{
		Name:  site.Name,
		Links: map[press.Kind]string{press.KindLegal: links.Legal, press.KindCharter: links.Charter, press.KindAbout: links.About},
	}
	for kind, link := range home.Links {
		// A platform's footer leads to the platform's notice, which says nothing of its tenant.
		if press.SharedHost(task.URL) && !strings.HasPrefix(text.Identity(link), text.Identity(task.URL)) {
			delete(home.Links, kind)
		}
	}
	for _, link := range site.Feeds {
		home.Feeds = append(home.Feeds, press.FeedDraft{URL: link.URL, Title: link.Title})
	}
	return home, err
}
