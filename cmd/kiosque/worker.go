package main

import (
	"context"
	"log/slog"
	"net/http"

	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"golang.org/x/sync/errgroup"

	"github.com/kiosque/kiosque/internal/api"
)

type workerCommand struct{}

func (workerCommand) Run(ctx context.Context, a *app) error {
	if err := a.openGate(ctx); err != nil {
		return err
	}
	return a.work(ctx)
}

// work runs a worker until ctx ends, with its metrics if they have an address of their own.
func (a *app) work(ctx context.Context) error {
	logger := a.logger(slog.LevelInfo)
	group, ctx := errgroup.WithContext(ctx)
	if a.settings.MetricsListen != "" {
		listener, err := listen(ctx, a.settings.MetricsListen)
		if err != nil {
			return err
		}
		logger.Info("serving metrics", "url", "http://"+listener.Addr().String())
		group.Go(func() error { return serveHTTP(ctx, listener, a.operationRoutes(logger), logger) })
	}
	logger.Info("starting", "user_agent", a.gate.Conduct().UserAgent(), "signed", a.signer != nil)
	group.Go(func() error {
		return a.worker(logger, a.metrics.Observe).Serve(ctx, riverdatabasesql.NewWithPgxListener(a.db.Bun().DB, a.db.Pool()))
	})
	return group.Wait()
}

func (a *app) operationRoutes(logger *slog.Logger) http.Handler {
	whole, mux := http.NewServeMux(), http.NewServeMux()
	api.Mount(whole, api.Config{Store: a.store, Logger: logger})
	mux.Handle("GET /healthz", whole)
	mux.Handle("GET /readyz", whole)
	mux.Handle("GET /metrics", a.metrics.Handler())
	return mux
}
