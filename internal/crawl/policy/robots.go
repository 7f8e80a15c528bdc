// Package policy decides what the bot may read (rules B1 to B4) and what a preview may keep
// (rules T2, T3 and T5). It does no input or output, and reads no clock.
//
// temoto/robotstxt matches paths against the rules of a robots.txt, one rule at a time. Reading
// the file, choosing the group and ranking the rules are done here, because the library does not
// tell whether a group names the bot, nor which line decided, which an operator must be able to
// show to a publisher. It also voids a file for one stray line, matches agents by prefix and
// gives a tie to the first rule, all against RFC 9309.
package policy

import (
	"net/url"
	"slices"
	"time"

	"github.com/kiosque/kiosque/internal/crawl/policy/pathpattern"
	"github.com/kiosque/kiosque/tdmrep"
)

const (
	ruleRobots        = "B1"
	ruleBan           = "B3"
	ruleFeedException = "B4"
)

// Robots is what one origin's robots.txt says to one bot. The zero value and nil have no rules.
type Robots struct {
	rules       []pathRule
	ban         *pathRule // the whole-site Disallow in force, if any
	named       bool      // the rules come from groups that name the bot, not from *
	delay       time.Duration
	preferences []preference
	licenses    []string
	sitemaps    []string
	hasRecords  bool
}

// Verdict is a decision and its reason.
type Verdict struct {
	Allowed bool
	Rule    string // "B1" or "B3" for a refusal, "B4" when the feed exception was used, else ""
	Line    int    // the deciding line's number, from 1; 0 if no line applies
	Text    string // that line, without its comment
}

// pathRule is an Allow or Disallow line.
type pathRule struct {
	allow   bool
	pattern pathpattern.Pattern
	matcher matcher
	group   int
	line    int
	text    string
}

func (p *pathRule) verdict(allowed bool, rule string) Verdict {
	return Verdict{Allowed: allowed, Rule: rule, Line: p.line, Text: p.text}
}

// beats is the precedence of RFC 9309: the longer pattern, and Allow on a tie.
func (p *pathRule) beats(other *pathRule) bool {
	if other == nil {
		return true
	}
	if p.pattern.Len() != other.pattern.Len() {
		return p.pattern.Len() > other.pattern.Len()
	}
	return p.allow && !other.allow
}

// Page says whether a page may be read. robots.txt always may, and tdmrep.json unless the site is closed.
func (r *Robots) Page(u *url.URL) Verdict {
	switch {
	case r == nil, u.RequestURI() == "/robots.txt":
		return Verdict{Allowed: true}
	case u.RequestURI() == tdmrep.Path:
		return r.Closed()
	}
	return r.decide(pathpattern.Of(u))
}

// Feed says whether a feed may be read. Unless strict is set, a path rule of the * group is
// taken to be meant for search engines (B4).
func (r *Robots) Feed(u *url.URL, strict bool) Verdict {
	if r == nil {
		return Verdict{Allowed: true}
	}
	v := r.decide(pathpattern.Of(u))
	switch {
	case v.Rule != ruleRobots:
	case r.named:
		v.Rule = ruleBan
	case !strict:
		v.Allowed, v.Rule = true, ruleFeedException
	}
	return v
}

// Closed refuses when a whole-site ban applies to the bot and no Allow covers tdmrep.json.
// Addresses that the file allows by name stay open: ask Page or Feed about those.
func (r *Robots) Closed() Verdict {
	if r != nil {
		if v := r.decide(tdmrep.Path); v.Rule == ruleBan {
			return v
		}
	}
	return Verdict{Allowed: true}
}

// BansByName refuses when a group that names the bot bans the whole site. It settles the case
// of feeds on other origins; on this one an Allow may still cover a feed, so ask Feed.
func (r *Robots) BansByName() Verdict {
	if r == nil || !r.named || r.ban == nil {
		return Verdict{Allowed: true}
	}
	return r.ban.verdict(false, ruleBan)
}

func (r *Robots) decide(path pathpattern.Path) Verdict {
	var best *pathRule
	excepted := false
	for i := range r.rules {
		rule := &r.rules[i]
		if !rule.matcher.Match(path) {
			continue
		}
		excepted = excepted || rule.allow
		if rule.beats(best) {
			best = rule
		}
	}
	switch {
	case r.ban != nil && !excepted:
		return r.ban.verdict(false, ruleBan)
	case best == nil:
		return Verdict{Allowed: true}
	case best.allow:
		return best.verdict(true, "")
	default:
		return best.verdict(false, ruleRobots)
	}
}

// separateBan sets a whole-site Disallow apart, so that only a narrower Allow can lift it (B3).
// By RFC 9309 alone, the "Allow: /" that a CDN prepends would cancel the publisher's own ban.
// The RFC's tie stands only inside one group that names the bot, where both lines are for us.
func (r *Robots) separateBan() {
	wholeSite := func(p pathRule) bool { return p.pattern.MatchesAll() }
	strongest := map[int]*pathRule{}
	for _, rule := range r.rules {
		if wholeSite(rule) && (r.named || !rule.allow) && rule.beats(strongest[rule.group]) {
			strongest[rule.group] = &rule
		}
	}
	for _, rule := range strongest {
		if !rule.allow && (r.ban == nil || rule.line < r.ban.line) {
			r.ban = rule
		}
	}
	if r.ban != nil {
		r.rules = slices.DeleteFunc(r.rules, wholeSite)
	}
}

// CrawlDelay returns the longest delay asked of the bot, at most a day, or 0.
func (r *Robots) CrawlDelay() time.Duration {
	if r == nil {
		return 0
	}
	return r.delay
}

// Sitemaps returns the absolute addresses of the sitemaps that the file lists.
func (r *Robots) Sitemaps() []string {
	if r == nil {
		return nil
	}
	return slices.Clone(r.sitemaps)
}

// Signals returns the AI-only signals ("ai-train=no") and RSL licences ("rsl=ADDRESS") that
// apply to the bot anywhere on the origin. They are recorded and shown, and stop nothing (T5).
func (r *Robots) Signals() []string {
	if r == nil {
		return nil
	}
	var l Limits
	l.obeyPreferences(r.preferences)
	l.noteLicenses(r.licenses)
	return l.Signals
}

// HasRecords reports whether the body was a robots.txt at all, rather than empty or a web page.
func (r *Robots) HasRecords() bool {
	return r != nil && r.hasRecords
}
