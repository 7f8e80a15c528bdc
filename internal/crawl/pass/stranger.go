package pass

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"github.com/kiosque/kiosque/institutional"
	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/crawl/gate"
	"github.com/kiosque/kiosque/internal/crawl/walls"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/carddb"
	"github.com/kiosque/kiosque/preview"
)

// samePublisher reports whether two addresses are on one site or, on a shared platform, on one host.
func samePublisher(a, b string) bool {
	host := press.HostOf(a)
	return host != "" && (host == press.HostOf(b) || (press.SiteOf(a) == press.SiteOf(b) && !press.SharedHost(a)))
}

// servesFeed reports whether an address that a feed redirects to needs no further proof (R8).
func servesFeed(task crawl.Task, address string) bool {
	return address == task.URL || samePublisher(address, task.URL) || samePublisher(address, task.Outlet.SiteURL) ||
		samePublisher(address, "//"+task.Feed.VouchedHost)
}

// linksHome reports whether all of a document's items lead to the outlet's own site, as those of a relay do.
func linksHome(task crawl.Task, items []crawl.Item) bool {
	return len(items) > 0 && !slices.ContainsFunc(items, func(item crawl.Item) bool { return !samePublisher(item.Link, task.Outlet.SiteURL) })
}

// checkLanding returns an errMoved if the request for a page ended on a stranger's site (R8). The
// site where the outlet's latest article is counts as its own, since outlets do change domain.
func (p *pass) checkLanding(ctx context.Context, task crawl.Task, address string) error {
	if samePublisher(address, task.URL) || samePublisher(address, task.Outlet.SiteURL) {
		return nil
	}
	latest, err := store.Articles(uncancelled(ctx), p.Store, store.ArticleQuery{Outlets: []int64{task.Outlet.ID}, Hidden: store.WithHidden, Limit: 1})
	if err != nil {
		return gate.LedgerError(err)
	}
	if len(latest) == 1 && samePublisher(address, string(latest[0].Link)) && !press.SharedHost(address) {
		return nil
	}
	return fmt.Errorf("%w: it redirects to another site, which is read only if an editor gives its address (rule R8): %s", errMoved, address)
}

// forgetFactsFrom ends the facts that a page's task once took from a stranger's site.
func (p *pass) forgetFactsFrom(ctx context.Context, task crawl.Task, stranger string) error {
	current, err := carddb.CurrentFacts(uncancelled(ctx), p.Store, task.Outlet.ID)
	if err == nil && slices.ContainsFunc(current, func(o press.Observation) bool {
		return o.Source == string(task.Kind) && samePublisher(string(o.SourceURL), stranger)
	}) {
		err = carddb.ReplaceFacts(uncancelled(ctx), p.Store, task.Outlet.ID, press.OriginPage, string(task.Kind), nil, p.Store.Now())
	}
	return gate.LedgerError(err)
}

// checkNoWall returns an errMoved if a wall was served in place of one of an outlet's own pages.
func checkNoWall(task crawl.Task, document institutional.Document) error {
	if walls.Any.Redirected(task.URL, document.URL) {
		return fmt.Errorf("%w: it redirects to %s", errMoved, document.URL)
	}
	// A PDF has no head, and is no wall. A home page may well sell subscriptions in its description.
	head, _ := preview.Read(bytes.NewReader(document.Body), nil, document.ContentType)
	if walls.Entry.Announced(head.Title, "") {
		return fmt.Errorf("%w: a wall is served in its place, titled %q", errMoved, head.Title)
	}
	return nil
}
