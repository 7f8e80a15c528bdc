package editor

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/news/lookup"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/carddb"
	"github.com/kiosque/kiosque/internal/text"
)

// Surveyor reads an address under the rules of conduct. With orHTTP, it may fall back from HTTPS.
type Surveyor interface {
	Survey(ctx context.Context, address string, orHTTP bool) (crawl.Survey, error)
}

// Proposal is what an address leads to. Nothing of it is public until it is confirmed.
type Proposal struct {
	// Draft has the outlet's name, its home and the feeds on offer, the likeliest first.
	press.Draft
	// Outlet is the one that the address belongs to, if it is followed already.
	Outlet press.Outlet
	// IsFeed says that the address is that of the first of Feeds.
	IsFeed bool
	// Followed says that there is nothing to add to Outlet.
	Followed bool
	// Rule and Detail say why the address or its home page was not read.
	Rule   press.Rule
	Detail string
}

// readFunc returns what is at an address.
type readFunc func(address string, orHTTP bool) (crawl.Survey, error)

// Propose learns what an address is by reading it, and the site's home page if need be (R10).
func (e Editor) Propose(ctx context.Context, surveyor Surveyor, typed string) (Proposal, error) {
	return e.propose(ctx, typed, func(address string, orHTTP bool) (crawl.Survey, error) {
		found, err := carddb.Survey(ctx, e.db, address)
		if (err == nil && !found.Unread()) || (err != nil && !errors.Is(err, press.ErrNotFound)) {
			return found, err
		}
		if found, err = surveyor.Survey(ctx, address, orHTTP); err != nil {
			return found, err
		}
		if found.Whole && press.IsRoot(found.Landing) {
			// The outlet's home will be where the redirects ended.
			if err := carddb.SaveSurvey(ctx, e.db, found.Landing, found); err != nil {
				return found, err
			}
		}
		return found, carddb.SaveSurvey(ctx, e.db, address, found)
	})
}

// Proposed returns again what Propose has lately found, or press.ErrNotFound. It sends no request.
func (e Editor) Proposed(ctx context.Context, typed string) (Proposal, error) {
	return e.propose(ctx, typed, func(address string, _ bool) (crawl.Survey, error) { return carddb.Survey(ctx, e.db, address) })
}

func (e Editor) propose(ctx context.Context, typed string, read readFunc) (Proposal, error) {
	address, err := siteAddress(typed)
	if err != nil {
		return Proposal{}, err
	}
	if known, err := e.recognize(ctx, address); err != nil || known.Followed {
		return known, err
	}
	found, err := read(address, !hasScheme.MatchString(strings.TrimSpace(typed)))
	switch {
	case err != nil:
		return Proposal{}, err
	case found.IsFeed, found.Unread() && press.LooksLikeFeed(address):
		return e.proposeFeed(ctx, found, read)
	default:
		return e.proposeSite(ctx, found, read)
	}
}

// recognize finds the outlet of an address that needs no reading: a feed, a home or an article that we hold.
func (e Editor) recognize(ctx context.Context, address string) (Proposal, error) {
	owner, err := store.FeedOwner(ctx, e.db, address)
	if !errors.Is(err, press.ErrNotFound) {
		return Proposal{Draft: press.Draft{Feeds: []press.FeedDraft{{URL: address}}}, Outlet: owner, IsFeed: true, Followed: true}, err
	}
	covering, err := store.OutletCovering(ctx, e.db, address)
	if err != nil || (covering.OnHost && (press.IsRoot(address) || sameHome(address, covering.SiteURL))) {
		return followed(covering.Outlet), err
	}
	parsed, err := lookup.Parse(address)
	if err != nil {
		return Proposal{}, err
	}
	match, err := store.Lookup(ctx, e.db, parsed)
	if errors.Is(err, press.ErrNotFound) {
		return Proposal{}, nil
	}
	if err != nil || match.ArticleID == 0 {
		return Proposal{}, err
	}
	holder, err := store.Outlet(ctx, e.db, match.Slug)
	return followed(holder), err
}

func followed(outlet press.Outlet) Proposal { return Proposal{Outlet: outlet, Followed: true} }

func (e Editor) proposeFeed(ctx context.Context, feed crawl.Survey, read readFunc) (Proposal, error) {
	if owner, err := store.FeedOwner(ctx, e.db, feed.Landing); !errors.Is(err, press.ErrNotFound) {
		return Proposal{Draft: press.Draft{Feeds: []press.FeedDraft{{URL: feed.Landing}}}, Outlet: owner, IsFeed: true, Followed: true}, err
	}
	proposal := Proposal{IsFeed: true, Rule: feed.Rule, Detail: feed.Detail}
	proposal.Feeds, proposal.SiteURL = []press.FeedDraft{{URL: feed.URL, Title: feed.Page.Name}}, feed.Page.SiteURL
	if proposal.SiteURL == "" && !press.SharedHost(feed.URL) {
		proposal.SiteURL = press.RootOf(feed.URL)
	}
	for _, address := range []string{feed.URL, cmp.Or(proposal.SiteURL, feed.URL)} {
		if covering, err := store.OutletCovering(ctx, e.db, address); err != nil || covering.ID != 0 {
			proposal.Outlet = covering.Outlet
			return proposal, err
		}
	}
	proposal.Name = press.NameInTitle(feed.Page.Name, cmp.Or(proposal.SiteURL, feed.URL))
	if proposal.SiteURL == "" || feed.Unread() {
		return proposal, nil
	}
	home, err := readHome(proposal.SiteURL, read)
	if err == nil && !home.IsFeed && !leavesSite(home) {
		proposal.Name = cmp.Or(home.Page.Name, proposal.Name)
		proposal.offer(home.Page.Feeds)
	}
	return proposal, err
}

func (e Editor) proposeSite(ctx context.Context, page crawl.Survey, read readFunc) (Proposal, error) {
	for _, address := range []string{page.URL, page.Landing} {
		if covering, err := store.OutletCovering(ctx, e.db, address); err != nil || covering.OnHost {
			return followed(covering.Outlet), err
		}
	}
	if leavesSite(page) {
		return Proposal{}, press.Invalidf("%s leads to another site: if that is the outlet, give its address, %.200s", press.HostOf(page.URL), page.Landing)
	}
	proposal, home := Proposal{Draft: press.Draft{SiteURL: press.RootOf(page.Landing)}}, page
	switch {
	case press.SharedHost(page.Landing) && !press.LooksLikeArticle(page.Landing):
		proposal.SiteURL = page.Landing // the root of a platform is not its tenant's home
	case press.IsRoot(page.URL) && !press.IsRoot(page.Landing):
		proposal.SiteURL = press.RootOf(page.URL)
	case !press.IsRoot(page.URL):
		var err error
		if home, err = readHome(proposal.SiteURL, read); err != nil {
			return Proposal{}, err
		}
	}
	if !home.IsFeed && !leavesSite(home) {
		proposal.Name, proposal.Rule, proposal.Detail = home.Page.Name, home.Rule, home.Detail
		proposal.offer(home.Page.Feeds)
	}
	proposal.Name = cmp.Or(proposal.Name, page.Page.Name)
	proposal.offer(page.Page.Feeds)
	return proposal, nil
}

// readHome reads a home page that only completes a proposal, which stands without it.
func readHome(address string, read readFunc) (crawl.Survey, error) {
	home, err := read(address, false)
	if errors.Is(err, press.ErrInvalid) || errors.Is(err, press.ErrNotFound) {
		return crawl.Survey{}, nil
	}
	return home, err
}

// leavesSite reports whether an address redirects to what may be a stranger's site (R8).
func leavesSite(found crawl.Survey) bool {
	return press.SiteOf(found.URL) != press.SiteOf(found.Landing)
}

// offer adds the feeds that are not on offer yet.
func (p *Proposal) offer(feeds []press.FeedDraft) {
	for _, feed := range feeds {
		if !slices.ContainsFunc(p.Feeds, func(other press.FeedDraft) bool { return text.Identity(other.URL) == text.Identity(feed.URL) }) {
			p.Feeds = append(p.Feeds, feed)
		}
	}
}
