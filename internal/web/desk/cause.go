package desk

import (
	"regexp"

	"github.com/kiosque/kiosque/internal/press"
)

// cause is a common kind of failure. The messages cause.CAUSE and advice.CAUSE put it in an editor's words.
type cause string

// causes recognises failures by the technical line that the bot stored. That line is all that a
// policy file, a hold or the log keeps, and one may quote another. The first match wins.
var causes = []struct {
	cause cause
	line  *regexp.Regexp
}{
	{"challenge", regexp.MustCompile(`anti-bot challenge`)},
	{"forbidden", statusLine(`40[123]|451`)},
	{"not_found", statusLine(`404`)},
	{"gone", statusLine(`410`)},
	{"busy", statusLine(`429|503`)},
	{"proxy", regexp.MustCompile(`proxyconnect|the proxy wants`)},
	{"server", statusLine(`5\d\d|408`)},
	{"status", statusLine(`\d{3}`)},
	{"certificate", regexp.MustCompile(`certificate|tls: |HTTP response to HTTPS`)},
	{"unknown_host", regexp.MustCompile(`no such host`)},
	{"timeout", regexp.MustCompile(`timeout`)},
	{"unreachable", regexp.MustCompile(`dial tcp|connection (refused|reset|closed)`)},
	{"elsewhere", regexp.MustCompile(`(leads|redirects) to another site`)},
	{"duplicate", regexp.MustCompile(`another feed's address`)},
	{"wall", regexp.MustCompile(`a wall is served|another wall`)},
	{"page_moved", regexp.MustCompile(`no longer leads to the page`)},
	{"redirects", regexp.MustCompile(`redirect loop|unusable redirect|redirect with no`)},
	{"web_page", regexp.MustCompile(`is an HTML page`)},
	{"too_large", regexp.MustCompile(`too large|too many items|than the limit`)},
	{"no_sitemap", regexp.MustCompile(`no news sitemap|lists no sitemap|not a (news )?sitemap`)},
	{"unreadable", regexp.MustCompile(`not a feed|malformed|cut short|unknown charset|an encoding that|cannot be used`)},
}

func statusLine(codes string) *regexp.Regexp {
	return regexp.MustCompile(`(HTTP|status|answered) (` + codes + `)\b`)
}

// quoted matches what a line quotes from a site, where any word may occur.
var quoted = regexp.MustCompile(` line \d+: .*|https?://\S+|"[^"]*"`)

// causeOf returns "" for a line that tells of no common failure.
func causeOf(detail press.Text) cause {
	line := quoted.ReplaceAllString(string(detail), "")
	for _, known := range causes {
		if known.line.MatchString(line) {
			return known.cause
		}
	}
	return ""
}

// adviceOn returns the key of the message that gives the next step. There may be none for a rule.
func adviceOn(rule, detail press.Text) string {
	if cause := causeOf(detail); cause != "" {
		return "advice." + string(cause)
	}
	return "advice." + string(rule)
}
