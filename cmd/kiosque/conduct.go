package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/alecthomas/kong"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// role is how a command stands towards the workers of its database.
type role int

const (
	// roleOneOff does what it was asked, and leaves the schedule and housekeeping to the workers.
	roleOneOff role = iota
	// roleStandIn does the workers' job once, because none is running.
	roleStandIn
	// roleWorker applies its own settings, and records them for the others.
	roleWorker
)

// givenFlags returns the names of the flags that the command line or the environment sets.
func givenFlags(parsed *kong.Context) map[string]bool {
	given := map[string]bool{}
	for _, flag := range parsed.Flags() {
		for _, variable := range flag.Envs {
			given[flag.Name] = given[flag.Name] || os.Getenv(variable) != ""
		}
	}
	for _, step := range parsed.Path {
		if step.Flag != nil {
			given[step.Flag.Name] = true
		}
	}
	return given
}

// chooseConduct settles the command's role, and returns the conduct that goes with it.
func (a *app) chooseConduct(ctx context.Context, records *pg.DB) (press.Conduct, error) {
	own := a.settings.conduct()
	if a.role == roleWorker {
		return own, nil
	}
	workers, err := store.WorkersConduct(ctx, records)
	if errors.Is(err, press.ErrNotFound) {
		return own, nil
	}
	if err != nil {
		return own, fmt.Errorf("read the workers' settings: %w", err)
	}
	if a.role == roleStandIn {
		running, err := store.AnyWorkerRunning(ctx, records)
		if err != nil {
			return own, fmt.Errorf("look for a running worker: %w", err)
		}
		if running {
			a.role = roleOneOff
		}
	}
	conduct := inherit(own, workers, a.given)
	if a.role == roleOneOff {
		conduct.FeedInterval, conduct.FactsInterval = workers.FeedInterval, workers.FactsInterval
	}
	return conduct, nil
}

// inherit takes from the workers each promise that a command was not given, so that a terminal
// without their variables still does what /bot says. Retention is never inherited: it deletes.
func inherit(own, workers press.Conduct, given map[string]bool) press.Conduct {
	own.BotName = pick(given["bot-name"], own.BotName, workers.BotName)
	own.PublicURL = pick(given["public-url"], own.PublicURL, workers.PublicURL)
	own.Spacing = pick(given["spacing"], own.Spacing, workers.Spacing)
	own.Timeout = pick(given["timeout"], own.Timeout, workers.Timeout)
	own.PagesPerDay = pick(given["pages-per-day"], own.PagesPerDay, workers.PagesPerDay)
	own.FeedInterval = pick(given["feed-interval"], own.FeedInterval, workers.FeedInterval)
	own.PolicyInterval = pick(given["policy-interval"], own.PolicyInterval, workers.PolicyInterval)
	own.FactsInterval = pick(given["facts-interval"], own.FactsInterval, workers.FactsInterval)
	own.StopsImages = pick(given["reservation-stops"], own.StopsImages, workers.StopsImages)
	own.Strict = pick(given["conduct"], own.Strict, workers.Strict)
	return own
}

func pick[T any](given bool, own, inherited T) T {
	if given {
		return own
	}
	return inherited
}
