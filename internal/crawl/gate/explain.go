package gate

import (
	"context"
	"errors"
	"time"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/crawl/policy"
	"github.com/kiosque/kiosque/internal/press"
)

// Verdict is the answer to one question about an address.
type Verdict struct {
	Allowed bool       `json:"allowed"`
	Rule    press.Text `json:"rule"`
	Reason  press.Text `json:"reason"`
	Until   press.Time `json:"until"`
}

// Explanation says what the bot would do with an address, and why.
type Explanation struct {
	URL         string  `json:"url"`
	Site        string  `json:"site"`
	Feed        Verdict `json:"feed"`
	Page        Verdict `json:"page"`
	Description Verdict `json:"description"`
	// Feeds is for the caller to fill: a feed that no rule stops may still be failing.
	Feeds []press.OutletFeed `json:"followed_feeds"`
}

// Explain runs an address through the same checks as a request. It never requests the address
// itself, but does read the policy files if our copies are stale.
func (g *Gate) Explain(ctx context.Context, address, home string) (Explanation, error) {
	explanation := Explanation{URL: address, Site: press.SiteOf(address)}
	pass := g.NewPass(explanation.Site, 0)
	for _, question := range []struct {
		verdict *Verdict
		purpose Purpose
	}{
		{&explanation.Feed, Purpose{Kind: press.KindFeed, Home: home}},
		{&explanation.Page, Purpose{Kind: press.KindAbout, Home: home}},
		{&explanation.Description, Purpose{Kind: press.KindPreview, Home: home, Gaps: crawl.Gaps{Description: true}}},
	} {
		c := pass.Client(question.purpose)
		c.trail.Hops = []string{address}
		verdict, err := c.explain(ctx)
		if err != nil {
			return explanation, err
		}
		*question.verdict = verdict
	}
	return explanation, nil
}

// explain judges the client's address, waiting for the site's turn if a policy file must be read.
func (c *Client) explain(ctx context.Context) (Verdict, error) {
	next, err := c.nextHop()
	if err != nil {
		return Verdict{}, err
	}
	err = c.dryRun(ctx, next)
	if wait, ok := errors.AsType[*Wait](err); ok && sleep(ctx, max(wait.Delay, time.Second)) {
		return c.explain(ctx)
	}
	if stop, ok := errors.AsType[*Stop](err); ok {
		return Verdict{Rule: press.Text(stop.Rule), Reason: press.Text(stop.Reason), Until: press.Time{Time: stop.Until}}, nil
	}
	if err != nil {
		return Verdict{}, err
	}
	return allowedBy(press.OriginOf(next.url), next.Kind, c.verdict(next, c.robots)), nil
}

// dryRun makes the checks that precede a request, without sending it.
func (c *Client) dryRun(ctx context.Context, next hop) error {
	if _, err := c.checkSite(ctx, next); err != nil {
		return err
	}
	if err := c.consult(ctx, next); err != nil {
		return err
	}
	// The policy files may just have brought a reservation or a pause.
	if _, err := c.checkSite(ctx, next); err != nil {
		return err
	}
	if stop := c.judgePreview(next); stop != nil {
		return stop
	}
	return nil
}

func allowedBy(origin string, kind press.Kind, robots policy.Verdict) Verdict {
	verdict := Verdict{Allowed: true, Rule: press.Text(robots.Rule), Reason: "no robots.txt rule covers it"}
	switch {
	case kind == press.KindPreview:
		verdict.Rule, verdict.Reason = "", "no reservation is known; the page's own header or tags may still withhold it"
	case robots.Line > 0:
		verdict.Reason = press.Text(citeLine(origin, robots))
	}
	return verdict
}
