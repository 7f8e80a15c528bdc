package gate

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/crawl/policy"
	"github.com/kiosque/kiosque/internal/press"
)

// consult reads the policy files that a hop depends on, if our copies are stale, and obeys them.
func (c *Client) consult(ctx context.Context, next hop) error {
	if next.Kind == press.KindRobots || next.Kind == press.KindKeyedAPI {
		return nil
	}
	if next.Kind == press.KindFeed || next.Kind == press.KindSitemap || next.Kind == press.KindOffers {
		if err := c.consultHomes(ctx, next); err != nil {
			return err
		}
	}
	origin := press.OriginOf(next.url)
	robots, err := c.policyFile(ctx, fileKey{origin, press.KindRobots})
	if err != nil {
		return err
	}
	c.robots = robots.rules
	if stop := c.judgeRobots(next, robots); stop != nil {
		return stop
	}
	if !isPage(next.Kind) {
		return nil
	}
	c.tdmKnown = false
	// A robots.txt that forbids the whole site but for this page forbids tdmrep.json too, which stays unknown.
	if !robots.rules.Closed().Allowed {
		return nil
	}
	tdm, err := c.policyFile(ctx, fileKey{origin, press.KindTDMRep})
	if err != nil {
		return err
	}
	c.tdmKnown = !tdm.KnownAt.IsZero()
	return nil
}

func (c *Client) judgeRobots(next hop, robots *policyFile) *Stop {
	if stop := c.judgeUnread(next.Kind, robots); stop != nil {
		return stop
	}
	return robotsStop(robots.Origin, c.verdict(next, robots.rules))
}

// judgeUnread withholds a request when robots.txt could not be read (B2).
func (c *Client) judgeUnread(kind press.Kind, robots *policyFile) *Stop {
	if robots.State == crawl.FileFailed || (robots.State == crawl.FileRefused && stopsWithPages(kind)) {
		stop := &Stop{Rule: press.RuleNoRobots, Reason: robots.Origin + "/robots.txt cannot be read: " + robots.Detail}
		if robots.State == crawl.FileFailed {
			stop.Until = c.pass.gate.staleAt(robots.PolicyFile)
		}
		return stop
	}
	return nil
}

func (c *Client) verdict(next hop, rules *policy.Robots) policy.Verdict {
	switch next.Kind {
	case press.KindTDMRep:
		return rules.Closed()
	case press.KindFeed:
		return rules.Feed(next.url, c.pass.gate.conduct.Strict)
	default:
		return rules.Page(next.url)
	}
}

// originOf returns the origin of an address, or "" if it has none.
func originOf(address string) string { return strings.TrimSuffix(press.RootOf(address), "/") }

// CheckPolicy reads both policy files of an outlet's home origin, unless our copies are fresh
// and date from after since (T1). It returns a *Stop if a rule kept either from being read.
func (p *Pass) CheckPolicy(ctx context.Context, home string, since time.Time) error {
	c := p.Client(Purpose{Kind: press.KindPolicy, Home: home, AskedAt: since})
	origin := originOf(home)
	for _, kind := range []press.Kind{press.KindRobots, press.KindTDMRep} {
		file, err := c.policyFile(ctx, fileKey{origin, kind})
		switch {
		case err != nil:
			return err
		case file.State == crawl.FileFailed:
			return &Failure{Transient: true, Err: errors.New(origin + filePath(kind) + " cannot be read: " + file.Detail)}
		case file.State == crawl.FileUnclear:
			return &Failure{Err: errors.New(origin + filePath(kind) + " cannot be used: " + file.Detail)}
		}
	}
	return nil
}
