package editor

import (
	"context"
	"fmt"
	"strings"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
)

// SetPaused stops or resumes all reading for an outlet. Its card and articles stay.
func (e Editor) SetPaused(ctx context.Context, slug string, paused bool, reason string) error {
	return e.changeOutlet(ctx, slug, func(e txEditor, outlet press.Outlet) error {
		if outlet.Paused == paused {
			return nil
		}
		outlet.Paused = paused
		if err := store.UpdateOutlet(ctx, e.tx, outlet); err != nil {
			return err
		}
		if err := store.AbandonRefreshes(ctx, e.tx, outlet.ID); err != nil {
			return err
		}
		return e.record(pauseAction(paused), slug, "", reason)
	})
}

func pauseAction(paused bool) string {
	if paused {
		return "pause"
	}
	return "resume"
}

// Remove deletes an outlet with its feeds and articles.
func (e Editor) Remove(ctx context.Context, slug, reason string) error {
	return e.changeOutlet(ctx, slug, func(e txEditor, outlet press.Outlet) error {
		if err := store.DeleteOutlet(ctx, e.tx, outlet.ID); err != nil {
			return err
		}
		return e.record("remove", slug, outlet.Name, reason)
	})
}

// update stores an outlet's new values and records the difference, if there is one.
func (e txEditor) update(ctx context.Context, before, after press.Outlet, reason string) error {
	var changes []string
	for _, field := range [][3]string{
		{"name", before.Name, after.Name},
		{"site", before.SiteURL, after.SiteURL},
		{"SIREN", before.SIREN, after.SIREN},
		{"aliases", strings.Join(before.Aliases, " | "), strings.Join(after.Aliases, " | ")},
	} {
		if field[1] != field[2] {
			changes = append(changes, fmt.Sprintf("%s: %q to %q", field[0], field[1], field[2]))
		}
	}
	if len(changes) == 0 {
		return nil
	}
	if err := store.UpdateOutlet(ctx, e.tx, after); err != nil {
		return err
	}
	if after.SIREN != before.SIREN {
		if err := e.saveSIREN(ctx, after); err != nil {
			return err
		}
	}
	return e.record("edit", after.Slug, strings.Join(changes, "; "), reason)
}
