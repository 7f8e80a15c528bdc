package gate

import (
	"fmt"
	"slices"
	"time"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/crawl/policy"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/text"
)

const (
	// streakPause is how long a site is left alone after a pass that ended in failures.
	streakPause = 5 * time.Minute
	// capSlack lets a few slots of the daily cap free up, rather than waking for each.
	capSlack = 15 * time.Minute
)

func isPage(kind press.Kind) bool { return slices.Contains(press.PageKinds, kind) }

// stopsWithPages reports whether a site that refuses its pages refuses this too. A sitemap is
// outside the daily cap like a feed, but unlike a feed it is not published for aggregators.
func stopsWithPages(kind press.Kind) bool { return isPage(kind) || kind == press.KindSitemap }

// dailyCap returns the cap that bears on the client's requests (P2).
func (c *Client) dailyCap() crawl.DailyCap {
	g, kind := c.pass.gate, c.purpose.Kind
	switch {
	case c.purpose.Source != "":
		return crawl.DailyCap{}
	case g.conduct.Strict:
		return crawl.DailyCap{Requests: g.conduct.PagesPerDay}
	case isPage(kind):
		return crawl.DailyCap{Requests: g.conduct.PagesPerDay, Kinds: press.PageKinds}
	default:
		return crawl.DailyCap{}
	}
}

// judgeSiteState applies the rules that need no policy file.
func (c *Client) judgeSiteState(next hop, state crawl.SiteState) *Stop {
	g := c.pass.gate
	if exclusion := state.Exclusion; exclusion != nil {
		return exclusionStop(*exclusion)
	}
	if state.Visited {
		return &Stop{Rule: press.RuleOnce, Reason: "this address has had its one visit"}
	}
	for _, hold := range state.Holds {
		if c.isCovered(hold, next) {
			return holdStop(hold)
		}
	}
	if stop := g.judgeLimits(next, state.Limits); stop != nil {
		return stop
	}
	if !state.CapReachedAt.IsZero() {
		stop := &Stop{
			Rule: press.RuleDailyCap, Site: next.Site, Scope: press.ScopePages,
			Reason: fmt.Sprintf("the site has had its %d requests of the day", g.conduct.PagesPerDay),
			Until:  state.CapReachedAt.Add(press.Day + capSlack),
		}
		if g.conduct.Strict {
			stop.Scope = press.ScopeSite
		}
		return stop
	}
	if next.Site == c.pass.site && c.pass.failures >= press.MaxFailureStreak {
		return &Stop{
			Rule: press.RuleFailures, Site: next.Site, Scope: press.ScopeSite, Until: g.now().Add(streakPause),
			Reason: fmt.Sprintf("%d requests in a row failed", c.pass.failures),
		}
	}
	return nil
}

func (c *Client) isCovered(hold press.Hold, next hop) bool {
	switch hold.Scope {
	case press.ScopePages:
		return stopsWithPages(next.Kind)
	case press.ScopeSource:
		return hold.Address == string(c.purpose.Source)
	case press.ScopeFeed:
		return hold.Address == text.Identity(next.URL)
	default:
		return true
	}
}

func holdStop(hold press.Hold) *Stop {
	return &Stop{Rule: hold.Rule, Reason: hold.Reason, Until: hold.Until, Site: hold.Site, Scope: hold.Scope}
}

// judgePreview withholds an article's visit when nothing that it could bring may be kept (T2, T3, T5).
func (c *Client) judgePreview(next hop) *Stop {
	if next.Kind != press.KindPreview {
		return nil
	}
	limits, gaps := policy.PreviewLimits(c.Evidence(next.url)), c.purpose.Gaps
	if (gaps.Image && limits.NoImage == "") || (gaps.Description && limits.NoDescription == "") {
		return nil
	}
	rule := press.Rule(limits.NoDescription)
	if !gaps.Description {
		rule = press.Rule(limits.NoImage)
	}
	return &Stop{Rule: rule, Reason: press.PreviewReason(rule)}
}

// robotsStop turns a robots.txt verdict into a *Stop, or nil if it allows.
func robotsStop(origin string, verdict policy.Verdict) *Stop {
	if verdict.Allowed {
		return nil
	}
	return &Stop{Rule: press.Rule(verdict.Rule), Reason: citeLine(origin, verdict)}
}

func citeLine(origin string, verdict policy.Verdict) string {
	return fmt.Sprintf("%s/robots.txt, line %d: %s", origin, verdict.Line, text.Truncate(text.Clean(verdict.Text), 200))
}
