package main

import (
	"context"
	"log/slog"
	"net/http"

	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"golang.org/x/sync/errgroup"

	"github.com/kiosque/kiosque/internal/api"
	"github.com/kiosque/kiosque/internal/store"
)

type workerCommand struct{}

func (workerCommand) Run(ctx context.Context, a *app) error {
	a.role = roleWorker
	if err := a.openGate(ctx); err != nil {
		return err
	}
	return a.work(ctx)
}

// work runs a worker and some servers until ctx ends, with its metrics if they have an address of their own.
func (a *app) work(ctx context.Context, servers ...func(context.Context) error) error {
	a.role = roleWorker
	logger := a.logger(slog.LevelInfo)
	if a.settings.MetricsListen != "" {
		listener, err := listen(ctx, a.settings.MetricsListen)
		if err != nil {
			return err
		}
		defer func() { _ = listener.Close() }()
		servers = append(servers, func(ctx context.Context) error {
			logger.Info("serving metrics", "url", "http://"+listener.Addr().String())
			return serveHTTP(ctx, listener, a.operationRoutes(logger), logger)
		})
	}
	// Not sooner, or a process that could not listen would leave settings that nobody applies.
	if err := store.RecordWorkersConduct(context.WithoutCancel(ctx), a.store, a.conduct); err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	for _, serve := range servers {
		group.Go(func() error { return serve(ctx) })
	}
	logger.Info("starting", "user_agent", a.gate.Conduct().UserAgent(), "signed", a.signer != nil)
	group.Go(func() error {
		return a.worker(logger, a.metrics.Observe).Serve(ctx, riverdatabasesql.NewWithPgxListener(a.db.Bun().DB, a.db.Pool()))
	})
	return group.Wait()
}

func (a *app) operationRoutes(logger *slog.Logger) http.Handler {
	whole, mux := http.NewServeMux(), http.NewServeMux()
	api.Mount(whole, api.Config{Store: a.monitoring, Logger: logger, CheckStorage: a.metrics.CheckStorage})
	mux.Handle("GET /healthz", whole)
	mux.Handle("GET /readyz", whole)
	mux.Handle("GET /metrics", a.metrics.Handler())
	return mux
}
