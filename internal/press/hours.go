package press

import (
	"fmt"
	"regexp"
	"strconv"
	"time"
)

// Hours is a daily window in Paris time, such as "22:00-06:00". Empty means all day.
type Hours string

var hoursForm = regexp.MustCompile(`(?i)^\s*(\d{1,2})(?:[:h](\d\d)?)?\s*[-–]\s*(\d{1,2})(?:[:h](\d\d)?)?\s*$`)

// ParseHours reads a window as people write it: 22:00-06:00, 22h-6h30, 22-6.
func ParseHours(input string) (Hours, error) {
	from, to, ok := Hours(input).minutes()
	if !ok {
		return "", Invalidf("the hours %.30q must be a start and a different end, such as 22:00-06:00", input)
	}
	return Hours(fmt.Sprintf("%02d:%02d-%02d:%02d", from/60, from%60, to/60, to%60)), nil
}

// minutes returns the start and the end of the window, in minutes after midnight.
func (h Hours) minutes() (from, to int, ok bool) {
	parts := hoursForm.FindStringSubmatch(string(h))
	if parts == nil {
		return 0, 0, false
	}
	var n [5]int
	for i := 1; i < len(n); i++ {
		n[i], _ = strconv.Atoi(parts[i]) // digits, or nothing for zero
	}
	const day = 24 * 60
	from, to = n[1]*60+n[2], n[3]*60+n[4]
	if n[2] >= 60 || n[4] >= 60 || from > day || to > day {
		return 0, 0, false
	}
	from, to = from%day, to%day
	return from, to, from != to
}

// NextOpening returns when the window next opens, or zero if now is inside it.
func (h Hours) NextOpening(now time.Time) time.Time {
	from, to, ok := h.minutes()
	local := now.In(Paris)
	minute := local.Hour()*60 + local.Minute()
	inside := from <= minute && minute < to
	if to < from { // the window runs past midnight
		inside = from <= minute || minute < to
	}
	if !ok || inside {
		return time.Time{}
	}
	day := local.Day()
	if minute >= from {
		day++
	}
	opening := time.Date(local.Year(), local.Month(), day, 0, from, 0, 0, Paris)
	if !opening.After(now) { // the hour that the end of summer time repeats
		return now.Add(time.Minute)
	}
	return opening
}
