package main

import (
	"context"
	"log/slog"

	"github.com/kiosque/kiosque/internal/press"
)

type runCommand struct{}

func (runCommand) Run(ctx context.Context, a *app) error {
	if err := a.openGate(ctx); err != nil {
		return err
	}
	done, err := a.drain(ctx, press.Selection{})
	if err != nil {
		return err
	}
	w := a.worker(a.logger(slog.LevelError), nil)
	if err := w.GroupStories(ctx); err != nil {
		return err
	}
	if done.Sources, err = w.SyncDue(ctx); err != nil {
		return err
	}
	return show(a.out, done, done.describe)
}
