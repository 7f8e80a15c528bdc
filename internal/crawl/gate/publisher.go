package gate

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"time"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/crawl/policy/pathpattern"
	"github.com/kiosque/kiosque/internal/press"
)

func exclusionStop(exclusion press.Exclusion) *Stop {
	state := "excluded"
	if exclusion.Rule == press.RuleSuspension {
		state = "suspended at its publisher's request"
	}
	return &Stop{Rule: exclusion.Rule, Reason: fmt.Sprintf("%s is %s", exclusion.Domain, state)}
}

// judgeLimits applies what publishers have asked (X3).
func (g *Gate) judgeLimits(next hop, limits []crawl.Limit) *Stop {
	for _, limit := range limits {
		if pattern := excludedPath(next, limit); pattern != "" {
			return &Stop{Rule: press.RuleLimitation, Reason: "the publisher has excluded " + pattern}
		}
	}
	for _, limit := range limits {
		// A pass puts off all its work only if Site is its own, which a subdomain or a path never is.
		stop := &Stop{Rule: press.RuleLimitation, Site: string(limit.Domain), Scope: press.ScopeSite}
		stop.Until = limit.Hours.NextOpening(g.now())
		if !stop.Until.IsZero() {
			stop.Reason = "the publisher allows only " + string(limit.Hours) + ", Paris time"
			return stop
		}
		if !limit.ReachedAt.IsZero() {
			stop.Reason = fmt.Sprintf("the publisher allows %d requests a day", limit.DailyCap)
			stop.Until = limit.ReachedAt.Add(press.Day + capSlack)
			return stop
		}
	}
	return nil
}

// excludedPath returns the pattern that bars a hop, or "". A publisher's patterns describe its own site, and no other.
func excludedPath(next hop, limit crawl.Limit) string {
	if next.Kind == press.KindRobots || next.Kind == press.KindTDMRep || next.Site != limit.Domain.Site() {
		return ""
	}
	for _, pattern := range limit.Paths {
		if pathpattern.Compile(pattern).Match(pathpattern.Of(next.url)) {
			return pattern
		}
	}
	return ""
}

// limitDelay returns the longest wait that any of the limitations imposes, and that limitation's place.
func limitDelay(limits []crawl.Limit) (longest time.Duration, place press.Place) {
	for _, limit := range limits {
		delay := limit.Spacing() - limit.Idle
		if limit.Idle < 0 {
			// The request under way may end at any moment, but the spacing will follow it.
			delay = max(limit.Spacing(), busyPoll)
		}
		if delay > longest {
			longest, place = delay, limit.Domain
		}
	}
	return longest, place
}

// turnDelay returns how long to let pass before asking for the lease. It returns a *Wait if that is
// for one of the site's publishers alone, so that the pass goes on with the others.
func (c *Client) turnDelay(next hop, state crawl.SiteState) (time.Duration, error) {
	delay := c.pass.gate.delay(next.Site, state)
	if state.TenantWait > max(delay, maxWait) && next.Site != c.cookieSite {
		return 0, &Wait{Site: state.SlowTenant, Delay: state.TenantWait}
	}
	delay = max(delay, state.TenantWait)
	asked, place := limitDelay(state.Limits)
	if asked > max(delay, 0) && string(place) != c.pass.site && next.Site != c.cookieSite {
		return 0, &Wait{Site: string(place), Delay: asked}
	}
	return max(delay, asked), nil
}

// consultHomes stops a feed, a sitemap or offers hosted elsewhere when the outlet's home origin,
// or that of an outlet merged into it, bans the bot by name (B3).
func (c *Client) consultHomes(ctx context.Context, next hop) error {
	for _, address := range append([]string{c.purpose.Home}, c.formerHomes...) {
		home, err := url.Parse(address)
		if err != nil || home.Host == "" || press.OriginOf(home) == press.OriginOf(next.url) {
			continue
		}
		if err := c.consultHome(ctx, press.OriginOf(home)); err != nil {
			return err
		}
	}
	return nil
}

// consultHome looks for a ban in one home origin's robots.txt. If a rule keeps that file from
// being read again, our last copy decides.
func (c *Client) consultHome(ctx context.Context, origin string) error {
	robots, err := c.policyFile(ctx, fileKey{origin, press.KindRobots})
	if _, stopped := errors.AsType[*Stop](err); err != nil && !stopped {
		return err
	}
	if stop := robotsStop(origin, robots.rules.BansByName()); stop != nil {
		return stop
	}
	return nil
}
