package gate

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/press"
)

const (
	// maxWait is the longest that a pass stays for a site's turn. Beyond it, the pass yields.
	maxWait = 5 * time.Second
	// cookieWait replaces maxWait after a redirect that set a cookie, since yielding would forget it (I2).
	cookieWait = 45 * time.Second
	// leaseMargin covers the time between the ledger granting a lease and our hearing of it.
	leaseMargin = 2 * time.Second
	// maxExtraMargin bounds what a slow ledger adds to that, since a site waits out a lease that is never released.
	maxExtraMargin = time.Minute
	// busyPoll bounds how often we ask whether another process's request has ended.
	busyPoll = 25 * time.Millisecond
)

// lease is the right to send one request, and to go on receiving its answer until deadline.
type lease struct {
	crawl.Ticket
	deadline time.Time
}

// admit waits for the site's turn and takes its lease, or logs why it may not (X6).
func (c *Client) admit(ctx context.Context, next hop) (lease, error) {
	granted, err := c.awaitTurn(ctx, next)
	if stop, ok := errors.AsType[*Stop](err); ok {
		if err := c.pass.gate.ledger.LogWithheld(context.WithoutCancel(ctx), next.Attempt, stop.Rule, stop.Reason); err != nil {
			return lease{}, LedgerError(err)
		}
	}
	return granted, err
}

func (c *Client) awaitTurn(ctx context.Context, next hop) (lease, error) {
	g := c.pass.gate
	var waited time.Duration
	consulted := false
	for ctx.Err() == nil {
		state, err := c.checkSite(ctx, next)
		if err != nil {
			return lease{}, err
		}
		if !consulted {
			consulted = true
			before := c.pass.requests
			if err := c.consult(ctx, next); err != nil {
				return lease{}, err
			}
			if c.pass.requests != before {
				continue // reading a policy file changed the site's state
			}
		}
		if stop := c.judgePreview(next); stop != nil {
			return lease{}, stop
		}
		if err := c.checkOvertaken(ctx); err != nil {
			return lease{}, err
		}
		delay, err := c.turnDelay(next, state)
		if err != nil {
			return lease{}, err
		}
		if delay > 0 {
			if err := c.wait(ctx, next, delay, waited); err != nil {
				return lease{}, err
			}
			waited += delay
			continue
		}
		granted, ok, err := g.takeLease(ctx, next, state.Turn, c.timeout())
		if ok || err != nil {
			return granted, err
		}
	}
	return lease{}, &Wait{Site: next.Site}
}

// wait lets delay pass, or returns a *Wait if the pass should yield instead.
func (c *Client) wait(ctx context.Context, next hop, delay, waited time.Duration) error {
	patience := maxWait
	if next.Site == c.cookieSite {
		patience = cookieWait
	}
	if c.bounced && delay > cookieWait {
		return &Failure{Err: fmt.Errorf(
			"the site wants its cookie back, but its spacing is over %s, by when the cookie is forgotten (rule I2)", cookieWait)}
	}
	if delay > patience || waited > patience || !sleep(ctx, delay) {
		return &Wait{Site: next.Site, Delay: delay}
	}
	return nil
}

// checkSite reads the site's state, and returns a *Stop if that forbids the hop.
func (c *Client) checkSite(ctx context.Context, next hop) (crawl.SiteState, error) {
	g := c.pass.gate
	if err := g.network.checkHost(next.Host); err != nil {
		return crawl.SiteState{}, &Stop{Rule: press.RulePrivateHost, Reason: err.Error()}
	}
	state, err := g.ledger.SiteState(context.WithoutCancel(ctx), next.Attempt, c.dailyCap())
	if err != nil {
		return state, LedgerError(err)
	}
	c.reserved, c.formerHomes = state.Reserved, state.FormerHomes
	if stop := c.judgeSiteState(next, state); stop != nil {
		return state, stop
	}
	return state, nil
}

var errOvertaken = errors.New("another pass has just read this policy file")

// checkOvertaken spares a site a second request for a policy file, when two passes found it
// stale together: the outlet's own, say, and the one on the host of its feed.
func (c *Client) checkOvertaken(ctx context.Context) error {
	if c.replaces == nil {
		return nil
	}
	stored, err := c.pass.gate.ledger.PolicyFile(context.WithoutCancel(ctx), c.replaces.Origin, c.replaces.Kind)
	if err != nil {
		return LedgerError(err)
	}
	if !stored.CheckedAt.Equal(c.replaces.CheckedAt) {
		return errOvertaken
	}
	return nil
}

// delay returns how long to let pass before asking for the lease (P1).
func (g *Gate) delay(site string, state crawl.SiteState) time.Duration {
	spacing := max(g.conduct.SpacingFor(site), state.CrawlDelay)
	if state.InFlight && state.Idle < 0 {
		// The request under way may end at any moment, but the spacing will follow it.
		return max(spacing, busyPoll)
	}
	return spacing - state.Idle
}

// takeLease reports false if the site must be judged again. A request has its whole timeout (P3) and
// ends before its lease does (P1), so a lease that comes too late for both is given back unused.
func (g *Gate) takeLease(ctx context.Context, next hop, turn int64, timeout time.Duration) (lease, bool, error) {
	// If the statement were cancelled, it might record an article's one visit, which would then never be made.
	ctx = context.WithoutCancel(ctx)
	margin := leaseMargin + min(2*time.Duration(g.lastAdmission.Load()), maxExtraMargin)
	asked := time.Now()
	ticket, ok, err := g.ledger.Admit(ctx, next.Attempt, turn, timeout+margin)
	if err != nil || !ok {
		return lease{}, false, LedgerError(err)
	}
	took := time.Since(asked)
	g.lastAdmission.Store(int64(took))
	if took > margin {
		g.logger.Warn("the database was slow to grant a lease, which is asked for again", "site", next.Site, "took", took)
		return lease{}, false, LedgerError(g.ledger.Cancel(ctx, next.Attempt, ticket))
	}
	return lease{Ticket: ticket, deadline: asked.Add(took + timeout)}, true, nil
}
