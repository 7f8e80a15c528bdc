package policy

import (
	"regexp"
	"strconv"
	"strings"
	"time"
)

var (
	// botPrefix is the "bot:" of X-Robots-Tag or the "bot;" of Robots-Tag.
	botPrefix = map[string]*regexp.Regexp{
		"X-Robots-Tag": regexp.MustCompile(`^\s*([\pL*][^\s:;]*)\s*:`),
		"Robots-Tag":   regexp.MustCompile(`^\s*([\pL*][^\s:;]*)\s*;`),
	}
	// directive is a keyword and its value, if any. Pages separate them with commas,
	// semicolons or mere spaces.
	directive = regexp.MustCompile(`([a-z][a-z_-]*)(?:\s*[:=]\s*([\w-]+))?`)
	// expiry captures a date, whose weekday may be followed by a comma.
	expiry = regexp.MustCompile(`unavailable_after\s*:\s*(?:[a-z]+,\s*)?([^,;]+)`)
)

// addressedTo returns the parts of a header line that are for every bot or for this one.
// A bot's name holds until the next name or the end of the line.
func addressedTo(bot agent, line string, prefix *regexp.Regexp) string {
	var kept []string
	ours := true
	for part := range strings.SplitSeq(strings.ToLower(line), ",") {
		if m := prefix.FindStringSubmatch(part); m != nil && !takesValue(m[1]) {
			ours, part = m[1] == "*" || bot.isNamedBy(m[1]), part[len(m[0]):]
		}
		if ours {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, ",")
}

func takesValue(keyword string) bool {
	return strings.HasPrefix(keyword, "max-") || keyword == "unavailable_after"
}

// obeyDirectives adds a list of robots directives. The strictest always wins.
func (l *Limits) obeyDirectives(list string) {
	list = strings.ToLower(list)
	for _, m := range directive.FindAllStringSubmatch(list, -1) {
		switch keyword, value := m[1], m[2]; keyword {
		case "noindex", "none":
			l.stopPreview(ruleSignals)
		case "nosnippet":
			l.stopDescription(ruleSignals)
		case "max-snippet":
			l.limitSnippet(value)
		case "noimageindex":
			l.stopImage(ruleSignals)
		case "max-image-preview":
			if value == "none" {
				l.stopImage(ruleSignals)
			}
		case "noai", "noimageai":
			l.note(keyword)
		}
	}
	for _, m := range expiry.FindAllStringSubmatch(list, -1) {
		if date, ok := parseExpiry(m[1]); ok && (l.Until.IsZero() || date.Before(l.Until)) {
			l.Until = date
		}
	}
}

func (l *Limits) limitSnippet(value string) {
	switch n, err := strconv.Atoi(value); {
	case err != nil || n < 0:
	case n == 0:
		l.stopDescription(ruleSignals)
	case l.MaxSnippet == 0 || n < l.MaxSnippet:
		l.MaxSnippet = n
	}
}

// expiryLayouts are ISO 8601, RFC 822 and RFC 850, without the weekday.
var expiryLayouts = []string{
	time.RFC3339, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04Z07:00", "2006-01-02T15:04:05",
	"2006-01-02 15:04:05 MST", time.DateTime, time.DateOnly,
	"2 Jan 2006 15:04:05 -0700", "2 Jan 2006 15:04:05 MST", "2 Jan 2006 15:04:05", "2 Jan 2006",
	time.RFC822Z, time.RFC822,
	"2-Jan-2006 15:04:05 MST", "2-Jan-06 15:04:05 MST", "2-Jan-2006",
}

// parseExpiry takes a zone's abbreviation for UTC, so that the answer is the same on every machine.
func parseExpiry(value string) (time.Time, bool) {
	value = strings.ToUpper(strings.TrimSpace(value))
	for _, layout := range expiryLayouts {
		if date, err := time.ParseInLocation(layout, value, time.UTC); err == nil {
			return date.UTC(), true
		}
	}
	return time.Time{}, false
}
