package main

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/report"
	"github.com/kiosque/kiosque/internal/store"
)

type limitCommand struct {
	Domain      string        `arg:"" help:"A domain, or an address with a path. With no flag, its limitation is shown."`
	MinSpacing  time.Duration `placeholder:"DURATION" help:"The least time between two requests."`
	DailyCap    int           `placeholder:"N" help:"The most requests, of any kind, in any 24 hours."`
	Hours       press.Hours   `placeholder:"22:00-06:00" help:"When requests may be sent, in Paris time."`
	ExcludePath []string      `sep:"none" placeholder:"PATTERN" help:"A path never to request, as in robots.txt."`
	Clear       bool          `help:"Start from no limitation, instead of adding to the one in force."`
	Reason      string        `help:"Why, for the record."`
}

// Validate catches the settings that look as if they would limit the site, and would do nothing.
func (limitCommand) Validate(parsed *kong.Context) error {
	for _, part := range parsed.Path {
		if flag := part.Flag; flag != nil && (flag.Name == "spacing" || flag.Name == "pages-per-day") {
			return errors.New("--" + flag.Name + " is a setting for all sites: here, use --min-spacing or --daily-cap")
		}
	}
	return nil
}

func (c limitCommand) Run(ctx context.Context, a *app) error {
	dossier, err := a.dossier(ctx, c.Domain)
	if err != nil {
		return err
	}
	limitation := dossier.Limitation
	limited := editor.Limited{PlacedLimitation: press.PlacedLimitation{Domain: dossier.Domain, Limitation: limitation}, Outlets: dossier.Outlets}
	asked := press.Limitation{SpacingSeconds: c.MinSpacing.Seconds(), DailyCap: c.DailyCap, Hours: c.Hours, Paths: c.ExcludePath}
	if !c.Clear {
		asked = press.Limitation{
			SpacingSeconds: cmp.Or(asked.SpacingSeconds, limitation.SpacingSeconds), DailyCap: cmp.Or(asked.DailyCap, limitation.DailyCap),
			Hours: cmp.Or(asked.Hours, limitation.Hours), Paths: append(limitation.Paths, asked.Paths...),
		}
	}
	if c.Clear || c.MinSpacing != 0 || c.DailyCap != 0 || c.Hours != "" || len(c.ExcludePath) > 0 {
		if limited, err = a.editor.Limit(ctx, c.Domain, asked, c.Reason); err != nil {
			return err
		}
	}
	return show(a.out, limited, func(s *sheet) {
		s.line("%s: %s.", limited.Domain, cmp.Or(strings.Join(limited.Terms(), "; "), "no limitation"))
		s.line("%s", report.English.Reach(limited.Outlets))
		for _, other := range dossier.OtherLimitations {
			s.line("Also in force, on %s: %s.", other.Domain, strings.Join(other.Terms(), "; "))
		}
	})
}

// dossier opens the database, and returns where things stand with a domain or an address.
func (a *app) dossier(ctx context.Context, input string) (press.Dossier, error) {
	place, err := press.ParsePlace(input)
	if err != nil {
		return press.Dossier{}, err
	}
	if err := a.open(ctx); err != nil {
		return press.Dossier{}, err
	}
	return store.Dossier(ctx, a.store, place)
}
