package main

import (
	"context"
	"log/slog"

	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
)

type workerCommand struct{}

func (workerCommand) Run(ctx context.Context, a *app) error {
	if err := a.openGate(ctx); err != nil {
		return err
	}
	return a.work(ctx)
}

// work runs a worker until ctx ends.
func (a *app) work(ctx context.Context) error {
	logger := a.logger(slog.LevelInfo)
	logger.Info("working", "user_agent", a.settings.conduct().UserAgent())
	err := a.worker(logger, nil).Serve(ctx, riverdatabasesql.NewWithPgxListener(a.db.Bun().DB, a.db.Pool()))
	if ctx.Err() != nil {
		return nil //nolint:nilerr // A signal during start-up is still a clean stop.
	}
	return err
}
