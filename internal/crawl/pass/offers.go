package pass

import (
	"context"
	"errors"
	"fmt"
	"net/url"

	"github.com/kiosque/kiosque/institutional"
	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/crawl/gate"
	"github.com/kiosque/kiosque/internal/crawl/offers"
	"github.com/kiosque/kiosque/internal/crawl/sitemap"
	"github.com/kiosque/kiosque/internal/crawl/walls"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/carddb"
)

const maxChoices = 30

// readOffers reads the page or the product feed that an editor named (R7). No copy of it is kept.
func (p *pass) readOffers(ctx context.Context, task crawl.Task) error {
	client := p.client(task)
	document, err := p.fetchOffers(ctx, task, client)
	var found []press.Offer
	var choices []string
	if err == nil {
		found, choices, err = p.parseOffers(ctx, task, document)
	}
	if err != nil {
		return p.handleReadError(ctx, task, client.Resume(), err, func(result crawl.Result) error {
			return carddb.SavePage(uncancelled(ctx), p.Store, task, pageState(result), result)
		})
	}
	result := p.routine(task, press.OutcomeRead)
	if err := carddb.SaveOffers(uncancelled(ctx), p.Store, task, found, choices, result); err != nil {
		return err
	}
	p.report(task, result)
	return nil
}

// fetchOffers keeps to once a day, whatever made the task due: a retry, a crash, or an editor who turned it off and on.
func (p *pass) fetchOffers(ctx context.Context, task crawl.Task, client *gate.Client) (institutional.Document, error) {
	asked, err := carddb.OffersAskedAt(uncancelled(ctx), p.Store, task.Outlet, task.URL)
	if err != nil {
		return institutional.Document{}, gate.LedgerError(err)
	}
	if resumed := len(task.Trail.Hops) > 0; !asked.IsZero() && !resumed {
		return institutional.Document{}, &gate.Stop{
			Rule: press.RuleOptIn, Reason: "offers are read once a day at most", Until: asked.Add(press.OffersInterval),
		}
	}
	return institutional.Fetch(ctx, client, task.URL)
}

// parseOffers returns a document's offers or, if it is a sitemap, the addresses that an editor can pick from.
func (p *pass) parseOffers(ctx context.Context, task crawl.Task, document institutional.Document) ([]press.Offer, []string, error) {
	address, err := url.Parse(document.URL)
	if err != nil {
		return nil, nil, err
	}
	if err := p.checkLanding(ctx, task, document.URL); err != nil {
		return nil, nil, err
	}
	if listed, err := sitemap.Parse(document.Body, address); !errors.Is(err, sitemap.ErrNotSitemap) {
		choices := append(sitemap.LikelyOffers(listed.Others), listed.Children...)
		if err == nil && len(choices) == 0 {
			err = errors.New("it is a sitemap, and none of its addresses speaks of subscriptions")
		}
		return nil, choices[:min(len(choices), maxChoices)], err
	}
	// A product feed is no page, and has no tag to note (T1).
	if page, err := institutional.Parse(document); err == nil {
		if err := p.noteMetaTag(ctx, task.Kind, document.URL, page.Reservation(), true); err != nil {
			return nil, nil, err
		}
	}
	if walls.Entry.Redirected(task.URL, document.URL) {
		return nil, nil, fmt.Errorf("%w: it redirects to %s", errMoved, document.URL)
	}
	found, err := offers.Parse(document.Body, document.ContentType, p.Store.Now())
	return found, nil, err
}
