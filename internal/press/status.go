package press

import "slices"

// Status says whether the bot reads an outlet.
type Status string

// The statuses of an outlet.
const (
	StatusActive    Status = "active"
	StatusPaused    Status = "paused"
	StatusSuspended Status = "suspended"
	StatusRefused   Status = "refused"
	StatusExcluded  Status = "excluded"
)

// StatusDetail names the rule that stops some or all of an outlet's reading.
type StatusDetail struct {
	Rule  Rule  `json:"rule" example:"X1"`
	Scope Scope `json:"scope" enum:"site,pages,feed"`
	Until Time  `json:"until"`
	Ending
}

// StatusInputs is what an outlet's status is worked out from.
type StatusInputs struct {
	Paused        bool
	Exclusion     *Exclusion
	Holds         []Hold // on its site or its pages, and pauses on the sites of its feeds; longest first
	RobotsRefused bool
	HomeBanned    bool // its home page was withheld under B3, or its last policy check found the site closed
}

// Status returns an outlet's status, and the rule behind it if there is one.
func (s StatusInputs) Status(feeds []FeedHealth) (Status, *StatusDetail) {
	// A sitemap that is no longer read, because a feed has replaced it, does not count.
	replaced := func(feed FeedHealth) bool { return Rule(feed.Rule) == RuleOptIn }
	detail := s.detail(slices.DeleteFunc(slices.Clone(feeds), replaced))
	switch {
	case s.Exclusion != nil && s.Exclusion.Rule == RuleSuspension:
		return StatusSuspended, detail
	case s.Exclusion != nil:
		return StatusExcluded, detail
	case s.Paused:
		return StatusPaused, detail
	case detail != nil && detail.Rule != RulePause:
		return StatusRefused, detail
	default:
		return StatusActive, detail
	}
}

func (s StatusInputs) detail(feeds []FeedHealth) *StatusDetail {
	if s.Exclusion != nil {
		return &StatusDetail{Rule: s.Exclusion.Rule, Scope: ScopeSite, Ending: s.Exclusion.Ending}
	}
	refusal := s.longestHold(RuleRefusal)
	switch {
	case refusal != nil:
		return refusal
	case s.HomeBanned && (len(feeds) == 0 || allStoppedBy(RuleBan, feeds)):
		return &StatusDetail{Rule: RuleBan, Scope: ScopeSite}
	case allStoppedBy(RuleBan, feeds):
		return &StatusDetail{Rule: RuleBan, Scope: ScopeFeed}
	case allStoppedBy(RuleRefusal, feeds):
		return &StatusDetail{Rule: RuleRefusal, Scope: ScopeFeed, Until: feeds[0].NextAt}
	case s.RobotsRefused:
		return &StatusDetail{Rule: RuleNoRobots, Scope: ScopePages}
	default:
		return s.longestHold(RulePause)
	}
}

func (s StatusInputs) longestHold(rule Rule) *StatusDetail {
	for _, hold := range s.Holds {
		if hold.Rule == rule {
			return &StatusDetail{Rule: rule, Scope: hold.Scope, Until: Time{hold.Until}}
		}
	}
	return nil
}

func allStoppedBy(rule Rule, feeds []FeedHealth) bool {
	for _, feed := range feeds {
		if Rule(feed.Rule) != rule {
			return false
		}
	}
	return len(feeds) > 0
}
