package gate

import (
	"context"
	"fmt"
	"net/http"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/text"
)

// refuse applies rule X1.
func (x *exchange) refuse(cause string) *Stop {
	g := x.client.pass.gate
	if kind := x.hop.Kind; kind == press.KindTDMRep || (kind == press.KindRobots && !g.conduct.Strict) {
		// These refusals are kept as the file's state instead (T3, B2).
		return &Stop{Rule: press.RuleRefusal, Reason: cause, Sent: true}
	}
	if g.conduct.Strict {
		return x.closeSite(cause)
	}
	hold := x.refusal(cause, x.strike(false))
	switch source := x.client.purpose.Source; {
	case source != "":
		hold.Scope, hold.Address = press.ScopeSource, string(source)
		return x.hold(hold)
	case x.hop.Kind == press.KindFeed:
		x.holdPagesWithFeed(hold)
		return x.holdFeed(hold)
	default:
		hold.Scope, hold.Tenant = press.ScopePages, x.hop.Host
		return x.hold(hold)
	}
}

// closeSite is strict conduct's answer to any refusal.
func (x *exchange) closeSite(cause string) *Stop {
	return x.hold(press.Hold{
		Site: x.hop.Site, Rule: press.RuleRefusal, Scope: press.ScopeSite,
		Reason: cause + " on " + x.hop.URL, Until: x.client.pass.gate.now().Add(press.RefusalTerm),
	})
}

// feedGone holds a feed that answered 410 as long as if it had refused, or has it retired (X7).
func (x *exchange) feedGone(status string) error {
	if x.client.pass.gate.conduct.Strict {
		return &Failure{Err: fmt.Errorf("%w: %s", ErrGone, status)}
	}
	strikes := x.strike(true)
	if strikes.Gone >= press.RetireAfter {
		return &Failure{Err: fmt.Errorf("%w: %s, %d times", ErrGone, status, strikes.Gone)}
	}
	hold := x.refusal(status, strikes)
	hold.Rule = press.RuleGone
	return x.holdFeed(hold)
}

// refusal returns a hold that has yet to be given its scope.
func (x *exchange) refusal(cause string, strikes crawl.Strikes) press.Hold {
	return press.Hold{
		Site: x.hop.Site, Rule: press.RuleRefusal,
		Reason: cause + " on " + x.hop.URL, Until: x.client.pass.gate.now().Add(strikes.Term()),
	}
}

func (x *exchange) holdFeed(hold press.Hold) *Stop {
	feed := x.client.trail.Hops[0]
	hold.Site, hold.Scope, hold.Address = press.SiteOf(feed), press.ScopeFeed, text.Identity(feed)
	return x.hold(hold)
}

// holdPagesWithFeed extends a feed's refusal to its outlet's pages, if the feed is on their site.
func (x *exchange) holdPagesWithFeed(hold press.Hold) {
	feed := x.client.trail.Hops[0]
	hold.Site, hold.Scope = press.SiteOfHost(x.hop.Home), press.ScopePages
	switch hold.Site {
	case x.hop.Site:
		hold.Tenant = x.hop.Host
	case press.SiteOf(feed):
		hold.Tenant = press.HostOf(feed)
	default:
		return
	}
	x.answer.Holds = append(x.answer.Holds, hold)
}

// strike counts this refusal. If the ledger fails, the refusal gets the longest term.
func (x *exchange) strike(gone bool) (strikes crawl.Strikes) {
	g := x.client.pass.gate
	err := persist(x.ctx, func(ctx context.Context) (err error) {
		strikes, err = g.ledger.AddStrike(ctx, x.asked(), gone)
		return err
	})
	if err != nil {
		g.logger.Error("cannot count a refusal", "site", x.hop.Site, "error", err)
	}
	return strikes
}

// asked names what this request's refusal or success counts towards. It is zero for a policy file.
func (x *exchange) asked() crawl.Asked {
	switch kind, source := x.hop.Kind, x.client.purpose.Source; {
	case kind == press.KindRobots, kind == press.KindTDMRep:
		return crawl.Asked{}
	case source != "":
		return crawl.Asked{Site: x.hop.Site, Subject: "source " + string(source)}
	case kind == press.KindFeed:
		feed := x.client.trail.Hops[0]
		return crawl.Asked{Site: press.SiteOf(feed), Subject: "feed " + text.Identity(feed)}
	case kind == press.KindSitemap:
		// It is counted apart, since each sitemap served would otherwise clear the count of refused pages.
		return crawl.Asked{Site: x.hop.Site, Host: x.hop.Host, Subject: "sitemap"}
	default:
		return crawl.Asked{Site: x.hop.Site, Host: x.hop.Host, Subject: "pages"}
	}
}

// succeeded reports whether the site served what was asked, which clears its count of refusals.
func (x *exchange) succeeded() bool {
	return x.err == nil && (x.answer.Status/100 == 2 || x.answer.Status == http.StatusNotModified)
}
