package editor

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
)

// Limited is a limitation that has just been set, in its clean form.
type Limited struct {
	press.PlacedLimitation
	Outlets []press.CoveredOutlet `json:"outlets" doc:"The outlets that it reaches."`
}

// Limit replaces the limitation of a domain or an address (X3).
func (e Editor) Limit(ctx context.Context, input string, limitation press.Limitation, reason string) (limited Limited, err error) {
	if limited.Limitation, err = checkLimitation(limitation); err != nil {
		return limited, err
	}
	err = e.changePlace(ctx, input, func(e txEditor, place press.Place) error {
		limited.Domain = place
		if limited.Outlets, err = store.CoveredOutlets(ctx, e.tx, place); err != nil {
			return err
		}
		if err := store.SetLimitation(ctx, e.tx, place, limited.Limitation); err != nil {
			return err
		}
		return e.record("limit", string(place), cmp.Or(strings.Join(limited.Terms(), "; "), "none"), reason)
	})
	return limited, err
}

func checkLimitation(given press.Limitation) (press.Limitation, error) {
	const maxPaths, maxCap = 100, 1_000_000
	clean := press.Limitation{SpacingSeconds: given.SpacingSeconds, DailyCap: given.DailyCap}
	switch {
	case !(given.SpacingSeconds >= 0 && given.SpacingSeconds <= press.Day.Seconds()):
		return clean, press.Invalidf("the spacing must be between 0 and 24 hours")
	case given.DailyCap < 0 || given.DailyCap > maxCap:
		return clean, press.Invalidf("the daily cap must be between 0 and %d", maxCap)
	case len(given.Paths) > maxPaths:
		return clean, press.Invalidf("a limitation has at most %d paths", maxPaths)
	}
	for _, path := range given.Paths {
		path, err := bounded("a path", path, maxFactText)
		if err != nil {
			return clean, err
		}
		if strings.IndexAny(path, "/*") != 0 {
			return clean, press.Invalidf("the path %q must start with / or *, as in robots.txt", path)
		}
		if !slices.Contains(clean.Paths, path) {
			clean.Paths = append(clean.Paths, path)
		}
	}
	var err error
	if given.Hours != "" {
		clean.Hours, err = press.ParseHours(string(given.Hours))
	}
	return clean, err
}
