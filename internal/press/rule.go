package press

import "time"

// Rule is the id of a promise made to publishers. docs/conduct.md gives each in full.
type Rule string

// The rules that can withhold a request or a part of a preview.
const (
	RuleIdentity    Rule = "I1"
	RuleOnce        Rule = "R2"
	RuleHeadOnly    Rule = "R3"
	RuleOwnPages    Rule = "R4"
	RuleOptIn       Rule = "R7"
	RuleDailyCap    Rule = "P2"
	RulePause       Rule = "P4"
	RuleFailures    Rule = "P5"
	RuleRobots      Rule = "B1"
	RuleNoRobots    Rule = "B2"
	RuleBan         Rule = "B3"
	RuleReserved    Rule = "T2"
	RuleTDMUnknown  Rule = "T3"
	RuleDirectives  Rule = "T5"
	RuleRefusal     Rule = "X1"
	RuleExclusion   Rule = "X2"
	RuleLimitation  Rule = "X3"
	RuleSuspension  Rule = "X4"
	RuleGone        Rule = "X7"
	RulePrivateHost Rule = "address" // not a promise, but the operator's own protection
)

// Day is 24 hours, whatever the calendar says.
const Day = 24 * time.Hour

// The figures of the rules that no setting changes.
const (
	ReservationTerm  = 30 * Day         // T4
	PolicyCheckEvery = Day              // T1
	PreviewPatience  = 72 * time.Hour   // P2
	DefaultPause     = time.Hour        // P4
	MaxPause         = 7 * Day          // P4
	LogRetention     = 90 * Day         // X6
	BulkTimeout      = 15 * time.Minute // P3, for official downloads
	MaxFailureStreak = 5                // P5
	MaxRedirects     = 5
	PolicyTurns      = 4 // B1, T1: a copy of a policy file lasts at least so many of its site's turns
)

// The figures of rules X1 and X7. Strict conduct starts at the longest term,
// and retires a feed at its first 410.
const (
	FirstRefusalTerm  = Day
	SecondRefusalTerm = 7 * Day
	RefusalTerm       = 30 * Day
	RetireAfter       = 3 // answers of 410 from a feed, with no success in between
)

// RetryDelay returns how long to wait after the nth transient failure in a row, counting
// from 1, or false once the retries are spent (P5).
func RetryDelay(failures int) (time.Duration, bool) {
	delays := [...]time.Duration{time.Minute, 5 * time.Minute, 25 * time.Minute}
	if failures < 1 || failures > len(delays) {
		return 0, false
	}
	return delays[failures-1], true
}

// PreviewReason says in words why a rule keeps something out of a preview.
func PreviewReason(rule Rule) string {
	switch rule {
	case RuleReserved:
		return "the site reserves text and data mining"
	case RuleTDMUnknown:
		return "whether the site reserves text and data mining is not known"
	case RuleDailyCap:
		return "still waiting 72 hours after first sight"
	default:
		return "the publisher's robots directives limit previews"
	}
}
