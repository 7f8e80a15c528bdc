package gate

import (
	"context"
	"errors"
	"time"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/crawl/policy"
	"github.com/kiosque/kiosque/internal/press"
)

// Ruling is the answer to one question about an address.
type Ruling struct {
	Allowed bool       `json:"allowed"`
	Rule    press.Text `json:"rule"`
	Reason  press.Text `json:"reason"`
	Until   press.Time `json:"until"`
}

// Explanation says what the bot would do with an address, and why.
type Explanation struct {
	URL         string `json:"url"`
	Site        string `json:"site"`
	Feed        Ruling `json:"feed"`
	Page        Ruling `json:"page"`
	Description Ruling `json:"description"`
}

// Explain runs an address through the same checks as a request. It never requests the address
// itself, but does read the policy files if our copies are stale.
func (g *Gate) Explain(ctx context.Context, address, home string) (Explanation, error) {
	explanation := Explanation{URL: address, Site: press.SiteOf(address)}
	pass := g.NewPass(explanation.Site, 0)
	for _, question := range []struct {
		ruling  *Ruling
		purpose Purpose
	}{
		{&explanation.Feed, Purpose{Kind: press.KindFeed, Home: home}},
		{&explanation.Page, Purpose{Kind: press.KindAbout, Home: home}},
		{&explanation.Description, Purpose{Kind: press.KindPreview, Home: home, Gaps: crawl.Gaps{Description: true}}},
	} {
		c := pass.Client(question.purpose)
		c.trail.Hops = []string{address}
		var err error
		if *question.ruling, err = c.rule(ctx); err != nil {
			return explanation, err
		}
	}
	return explanation, nil
}

func (c *Client) rule(ctx context.Context) (Ruling, error) {
	next, err := c.nextHop()
	if err != nil {
		return Ruling{}, err
	}
	err = c.rehearse(ctx, next)
	if wait, ok := errors.AsType[*Wait](err); ok && sleep(ctx, max(wait.Delay, time.Second)) {
		return c.rule(ctx)
	}
	if stop, ok := errors.AsType[*Stop](err); ok {
		return Ruling{Rule: press.Text(stop.Rule), Reason: press.Text(stop.Reason), Until: press.Time{Time: stop.Until}}, nil
	}
	if err != nil {
		return Ruling{}, err
	}
	return allowedBy(press.OriginOf(next.url), next.Kind, c.verdict(next, c.robots)), nil
}

func (c *Client) rehearse(ctx context.Context, next hop) error {
	if _, err := c.standing(ctx, next); err != nil {
		return err
	}
	if err := c.consult(ctx, next); err != nil {
		return err
	}
	// The policy files may just have brought a reservation or a pause.
	if _, err := c.standing(ctx, next); err != nil {
		return err
	}
	if stop := c.judgeWorth(next); stop != nil {
		return stop
	}
	return nil
}

func allowedBy(origin string, kind press.Kind, verdict policy.Verdict) Ruling {
	ruling := Ruling{Allowed: true, Rule: press.Text(verdict.Rule), Reason: "no robots.txt rule covers it"}
	switch {
	case kind == press.KindPreview:
		ruling.Rule, ruling.Reason = "", "no reservation is known; the page's own header or tags may still withhold it"
	case verdict.Line > 0:
		ruling.Reason = press.Text(citeLine(origin, verdict))
	}
	return ruling
}
