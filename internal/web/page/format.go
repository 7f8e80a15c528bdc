package page

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/message"
	"golang.org/x/text/number"

	"github.com/kiosque/kiosque/internal/press"
)

// Number writes a number with the locale's separators.
func (l *Locale) Number(n float64) string {
	return message.NewPrinter(l.tag).Sprint(number.Decimal(n))
}

func (l *Locale) anyNumber(value any) (string, error) {
	n, ok := asFloat(value)
	if !ok {
		return "", fmt.Errorf("a %T is not a number", value)
	}
	return l.Number(n), nil
}

func asFloat(value any) (float64, bool) {
	switch n := value.(type) {
	case int:
		return float64(n), true
	case int64:
		return float64(n), true
	case float64:
		return n, true
	}
	return 0, false
}

// pluralForm returns the suffix of the key that agrees with count.
func (l *Locale) pluralForm(count float64) string {
	whole, fraction := math.Modf(math.Abs(count))
	decimals := int(math.Ceil(fraction)) // French and English only ask whether there are any
	if plural.Cardinal.MatchPlural(l.tag, int(whole), decimals, decimals, decimals, decimals) == plural.One {
		return ".one"
	}
	return ".other"
}

// Duration puts a duration in words, to the millisecond: a promised figure must not be rounded.
func (l *Locale) Duration(d time.Duration) string {
	const beforeDays = 72 * time.Hour // people say "48 hours"
	var parts []string
	take := func(name string, unit time.Duration) {
		if d >= unit {
			parts = append(parts, l.quantity(name, float64(d/unit)))
			d %= unit
		}
	}
	if d > beforeDays {
		take("day", press.Day)
	}
	take("hour", time.Hour)
	take("minute", time.Minute)
	if d > 0 || len(parts) == 0 {
		parts = append(parts, l.quantity("second", d.Seconds()))
	}
	return strings.Join(parts, " ")
}

func (l *Locale) quantity(unit string, count float64) string {
	return l.Number(count) + "\u00a0" + l.messages["unit."+unit+l.pluralForm(count)]
}

// Date writes the day of an instant in Paris.
func (l *Locale) Date(t time.Time) string {
	year, month, day := t.In(press.Paris).Date()
	ordinal := strconv.Itoa(day)
	if day == 1 {
		ordinal = l.messages["format.first"]
	}
	return fmt.Sprintf("%s\u00a0%s %d", ordinal, l.messages["month."+strconv.Itoa(int(month))], year)
}

// Clock writes the time of an instant in Paris.
func (l *Locale) Clock(t time.Time) string {
	return t.In(press.Paris).Format(l.messages["format.clock"])
}

// DateTime writes the day and the time of an instant in Paris.
func (l *Locale) DateTime(t time.Time) string {
	return l.Date(t) + " " + l.messages["format.at"] + " " + l.Clock(t)
}
