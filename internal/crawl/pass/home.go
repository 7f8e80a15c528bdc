package pass

import (
	"bytes"
	"context"
	"net/url"
	"strings"

	"github.com/kiosque/kiosque/feeds"
	"github.com/kiosque/kiosque/institutional"
	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/carddb"
	"github.com/kiosque/kiosque/internal/text"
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
	client := p.client(task)
	document, err := institutional.Fetch(ctx, client, task.URL)
	var home crawl.Home
	if err == nil {
		home, err = p.parseHome(ctx, task, document)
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

func (p *pass) parseHome(ctx context.Context, task crawl.Task, document institutional.Document) (crawl.Home, error) {
	address, err := url.Parse(document.URL)
	if err != nil {
		return crawl.Home{}, err
	}
	if err := p.checkLanding(ctx, task, document.URL); err != nil {
		return crawl.Home{}, err
	}
	// Nothing in an address need show that it is a feed's.
	if feed, err := feeds.Parse(bytes.NewReader(document.Body), address, document.ContentType); err == nil {
		return crawl.Home{Name: feed.Title, Feeds: []press.FeedDraft{{URL: task.URL}}, SiteURL: press.RootOf(task.URL)}, nil
	}
	if err := checkNoWall(task, document); err != nil {
		return crawl.Home{}, err
	}
	page, err := institutional.Parse(document)
	if err != nil {
		return crawl.Home{}, err
	}
	if err := p.noteMetaTag(ctx, task.Kind, document.URL, page.Reservation(), true); err != nil {
		return crawl.Home{}, err
	}
	site, err := feeds.Discover(bytes.NewReader(document.Body), address, document.ContentType)
	links := page.Links()
	home := crawl.Home{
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
