package main

import (
	"context"
	"fmt"
	"log/slog"

	"github.com/kiosque/kiosque/internal/crawl"
)

type runCommand struct{}

func (runCommand) Run(ctx context.Context, a *app) error {
	a.role = roleStandIn
	if err := a.openGate(ctx); err != nil {
		return err
	}
	done, err := a.drain(ctx, crawl.Selection{})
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
	if err := show(a.out, done, done.describe); err != nil {
		return err
	}
	if failed := a.failedChores.Load(); failed > 0 {
		return fmt.Errorf("%s failed, as logged above", plural(int(failed), "housekeeping chore"))
	}
	return nil
}
