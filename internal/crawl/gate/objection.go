package gate

import (
	"context"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/press"
)

// RobotsObjection returns the rule at work if the robots.txt that CheckPolicy has just read for a
// home was refused to the bot (B2) or closes the site (B3), and otherwise nil.
func (p *Pass) RobotsObjection(home string) *Stop {
	robots := p.files[fileKey{originOf(home), press.KindRobots}]
	switch {
	case robots == nil:
		return nil
	case robots.State == crawl.FileRefused:
		return &Stop{Rule: press.RuleNoRobots, Reason: robots.Origin + "/robots.txt cannot be read: " + robots.Detail}
	default:
		return robotsStop(robots.Origin, robots.rules.Closed())
	}
}

// JudgeFeed returns the error that robots.txt would give a poll of an outlet's feed, without
// requesting the feed. It does read the policy files if our copies are stale.
func (p *Pass) JudgeFeed(ctx context.Context, home, address string) error {
	c := p.Client(Purpose{Kind: press.KindFeed, Home: home})
	c.trail.Hops = []string{address}
	next, err := c.nextHop()
	if err != nil {
		return err
	}
	return c.consult(ctx, next)
}
