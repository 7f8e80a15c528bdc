package main

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"time"

	"github.com/alecthomas/kong"
)

// durationsWithDays makes every duration, in a flag or a variable, go through parseDuration.
func durationsWithDays() kong.Option {
	return kong.TypeMapper(reflect.TypeFor[time.Duration](), kong.MapperFunc(func(ctx *kong.DecodeContext, target reflect.Value) error {
		var given string
		if err := ctx.Scan.PopValueInto("duration", &given); err != nil {
			return err
		}
		duration, err := parseDuration(given)
		target.SetInt(int64(duration))
		return err
	}))
}

// parseDuration is time.ParseDuration, which may be preceded by a number of days: 365d, 1d12h.
func parseDuration(given string) (time.Duration, error) {
	const hoursPerDay = 24
	invalid := fmt.Errorf("%q is not a duration such as 3s, 90m, 4h, 1d12h or 365d", given)
	days, rest, hasDays := strings.Cut(given, "d")
	if !hasDays {
		duration, err := time.ParseDuration(given)
		if err != nil {
			return 0, invalid
		}
		return duration, nil
	}
	if strings.Trim(days, "0123456789.") != "" || strings.ContainsAny(given, "+-") {
		return 0, invalid
	}
	asHours, err := time.ParseDuration(days + "h")
	if err != nil {
		return 0, invalid
	}
	var remainder time.Duration
	if rest != "" {
		if remainder, err = time.ParseDuration(rest); err != nil {
			return 0, invalid
		}
	}
	if asHours > (math.MaxInt64-remainder)/hoursPerDay {
		return 0, fmt.Errorf("%q is too long: a duration is 292 years at most", given)
	}
	return asHours*hoursPerDay + remainder, nil
}
