package feeds

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // Europe/Paris must not depend on the host.

	"github.com/kiosque/kiosque/internal/text"
)

// parseDate reads a date in English or French and returns it in UTC. Without a
// zone it is the time in Paris; in figures, the day comes before the month.
func parseDate(s string) (time.Time, bool) {
	const longestDate = 100
	if s = strings.TrimSpace(s); s == "" || len(s) > longestDate {
		return time.Time{}, false
	}
	date, ok := parseStandardDate(s)
	if !ok {
		date, ok = parseLooseDate(text.Fold(text.Clean(s)))
	}
	// Year 1 and the first day of 1970 are how software writes "no date".
	date = date.UTC()
	if !ok || date.Year() < 1800 || date.Year() > 9999 || date.Sub(time.Unix(0, 0)).Abs() < 24*time.Hour {
		return time.Time{}, false
	}
	return date, true
}

// parseStandardDate tries the layouts of nearly all feeds. None has a zone
// name, which time.Parse would look up in the host's zone.
func parseStandardDate(s string) (time.Time, bool) {
	layout := time.RFC1123Z
	switch {
	case s[0] <= '9':
		layout = time.RFC3339
	case strings.HasSuffix(s, " GMT"):
		layout = "Mon, 02 Jan 2006 15:04:05 GMT"
	}
	date, err := time.Parse(layout, s)
	return date, err == nil
}

var (
	clockPattern  = regexp.MustCompile(`(\d\d?)(?::| ?h ?)(\d\d)(?::(\d\d)(?:[.,]\d+)?)? ?(?:([ap])\.?m\b\.?)?`)
	yearPattern   = regexp.MustCompile(`(?:^| )(\d{4})$`)
	offsetPattern = regexp.MustCompile(`^(?:gmt|utc?|z)? ?([+-])(\d\d?):?(\d\d)?(?:$| |\[)`)
	fieldPattern  = regexp.MustCompile(`\d+|\pL+`)
)

// parseLooseDate reads folded text as a day, then optionally a time and a zone.
func parseLooseDate(s string) (time.Time, bool) {
	day, zone := s, ""
	var hour, minute, second int
	if clock := clockPattern.FindStringSubmatch(s); clock != nil {
		day, zone, _ = strings.Cut(s, clock[0])
		hour, minute, second = number(clock[1]), number(clock[2]), number(clock[3])
		switch {
		case clock[4] == "p" && hour < 12:
			hour += 12
		case clock[4] == "a" && hour == 12:
			hour = 0
		}
		if year := yearPattern.FindString(zone); year != "" { // Tue Sep 13 10:00:00 CEST 2022
			day, zone = day+" "+year, strings.TrimSuffix(zone, year)
		}
	}
	year, month, dayOfMonth, dayOK := parseDay(day)
	location, zoneOK := parseZone(strings.Trim(zone, " ()"))
	if !dayOK || !zoneOK || month < 1 || month > 12 || hour > 23 || minute > 59 || second > 60 {
		return time.Time{}, false
	}
	date := time.Date(year, month, dayOfMonth, hour, minute, min(second, 59), 0, location)
	return date, date.Day() == dayOfMonth // time.Date turns 31 February into March.
}

func parseDay(s string) (year int, month time.Month, day int, ok bool) {
	var figures []string
	for _, field := range fieldPattern.FindAllString(s, -1) {
		if field[0] <= '9' {
			figures = append(figures, field)
		} else if !slices.Contains(fillers, field) {
			month = months[field] // The last word wins: a leading "mar." is mardi.
		}
	}
	if len(figures) < 2 {
		return 0, 0, 0, false
	}
	if len(figures[0]) == 4 {
		slices.Reverse(figures)
	}
	switch len(figures) {
	case 2:
	case 3:
		month = time.Month(number(figures[1]))
	default:
		return 0, 0, 0, false
	}
	written := figures[len(figures)-1]
	if year = number(written); len(written) == 2 {
		year = 1970 + (year+30)%100
	}
	return year, month, number(figures[0]), true
}

// parseZone refuses a name that it does not know rather than guess its offset.
func parseZone(s string) (*time.Location, bool) {
	if s == "" || s == "europe/paris" {
		location, err := paris()
		return location, err == nil
	}
	if offset := offsetPattern.FindStringSubmatch(s); offset != nil {
		hours, minutes := number(offset[2]), number(offset[3])
		return time.FixedZone("", number(offset[1]+"60")*(hours*60+minutes)), hours <= 14 && minutes < 60
	}
	name, _, _ := strings.Cut(s, " ")
	hours, known := zoneHours[name]
	return time.FixedZone("", hours*3600), known
}

var paris = sync.OnceValues(func() (*time.Location, error) { return time.LoadLocation("Europe/Paris") })

// number reads digits that a pattern has matched; none is 0.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

var fillers = []string{"t", "a", "at", "de", "of", "er", "st", "nd", "rd", "th"}

var zoneHours = map[string]int{
	"z": 0, "ut": 0, "utc": 0, "gmt": 0, "wet": 0, "west": 1, "bst": 1,
	"cet": 1, "cest": 2, "met": 1, "mest": 2, "mez": 1, "mesz": 2, "eet": 2, "eest": 3, "msk": 3,
	"est": -5, "edt": -4, "cst": -6, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7,
	"ast": -4, "adt": -3, "akst": -9, "akdt": -8, "hst": -10, "brt": -3,
	"gft": -3, "ret": 4, "nct": 11, "taht": -10, "wat": 1, "eat": 3,
	"hkt": 8, "sgt": 8, "jst": 9, "kst": 9, "awst": 8, "aest": 10, "aedt": 11, "nzst": 12, "nzdt": 13,
}

var months = func() map[string]time.Month {
	byName := map[string]time.Month{}
	for i, names := range []string{
		"jan january janv janvier", "feb february fev fevr fevrier", "mar march mars", "apr april avr avril",
		"may mai", "jun june juin", "jul july juil juill juillet", "aug august aou aout",
		"sep sept september septembre", "oct october octobre", "nov november novembre", "dec december decembre",
	} {
		for name := range strings.FieldsSeq(names) {
			byName[name] = time.Month(i + 1)
		}
	}
	return byName
}()
