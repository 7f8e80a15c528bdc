package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/kiosque/kiosque/internal/api"
	"github.com/kiosque/kiosque/internal/editor"
)

type serveCommand struct {
	Starter bool     `help:"Add the built-in list of French outlets."`
	Add     []string `sep:"none" placeholder:"URL|FILE" help:"Add a site, a feed, or the outlets of an OPML or CSV file."`
}

func (c serveCommand) Run(ctx context.Context, a *app) error {
	if err := a.openGate(ctx); err != nil {
		return err
	}
	listener, err := a.listen(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }()
	if err := c.addOutlets(ctx, a); err != nil {
		return err
	}
	return a.serve(ctx, listener)
}

func (c serveCommand) addOutlets(ctx context.Context, a *app) error {
	logger := a.logger(slog.LevelInfo)
	report := func(from string, imported editor.Imported) {
		logger.Info("outlets added", "from", from, "outlets", imported.OutletsAdded, "feeds", imported.FeedsAdded)
		for _, problem := range imported.Problems {
			logger.Warn("line left out", "from", from, "line", problem.Line, "reason", problem.Reason)
		}
	}
	if c.Starter {
		imported, err := a.editor.AddStarter(ctx)
		if err != nil {
			return err
		}
		report("the starter list", imported)
	}
	for _, source := range c.Add {
		if isFile(source) {
			imported, err := a.importFile(ctx, source)
			if err != nil {
				return err
			}
			report(source, imported)
			continue
		}
		draft, err := editor.DraftOf(source, nil)
		if err == nil {
			_, err = a.editor.Add(ctx, draft)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// isFile tells a file from an address. A misspelt file must not be taken for a domain.
func isFile(source string) bool {
	if strings.Contains(source, "://") {
		return false
	}
	_, err := os.Stat(source)
	lower := strings.ToLower(source)
	return err == nil || strings.HasSuffix(lower, ".csv") || strings.HasSuffix(lower, ".opml") || strings.IndexAny(source, "/.") == 0
}

func (a *app) listen(ctx context.Context) (net.Listener, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", a.settings.Listen)
	if err != nil {
		return nil, fmt.Errorf("%w (choose another address with --listen)", err)
	}
	return listener, nil
}

// serve answers HTTP and works, until ctx ends.
func (a *app) serve(ctx context.Context, listener net.Listener) error {
	logger := a.logger(slog.LevelInfo)
	mux := http.NewServeMux()
	api.Mount(mux, api.Config{Store: a.store, Logger: logger, Version: buildVersion()})
	logger.Info("serving", "url", "http://"+listener.Addr().String())

	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return serveHTTP(ctx, listener, mux, logger) })
	group.Go(func() error { return a.work(ctx) })
	return group.Wait()
}

func serveHTTP(ctx context.Context, listener net.Listener, handler http.Handler, logger *slog.Logger) error {
	const grace = 10 * time.Second
	server := &http.Server{
		Handler: handler, ErrorLog: slog.NewLogLogger(logger.Handler(), slog.LevelWarn),
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: time.Minute, WriteTimeout: 5 * time.Minute, IdleTimeout: 2 * time.Minute,
		MaxHeaderBytes: 64 << 10,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), grace)
	defer cancel()
	if err := server.Shutdown(ctx); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return server.Close()
}
