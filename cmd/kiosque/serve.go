package main

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/kiosque/kiosque/internal/api"
	"github.com/kiosque/kiosque/internal/crawl/botauth"
	"github.com/kiosque/kiosque/internal/crawl/survey"
	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/traffic"
	"github.com/kiosque/kiosque/internal/web"
	"github.com/kiosque/kiosque/internal/web/desk"
)

type serveCommand struct {
	Starter bool     `help:"Add the built-in list of French outlets."`
	Add     []string `sep:"none" placeholder:"URL|FILE" help:"Add a site, a feed, or the outlets of an Excel, CSV or OPML file."`
}

func (c serveCommand) Run(ctx context.Context, a *app) error {
	a.role = roleWorker
	if err := a.openGate(ctx); err != nil {
		return err
	}
	listener, err := listen(ctx, a.settings.Listen)
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }()
	if err := c.addOutlets(ctx, a); err != nil {
		return err
	}
	if err := a.inviteFirstEditor(ctx, listener.Addr()); err != nil {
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
		if _, err := editor.DraftOf(source, nil); err != nil {
			return err
		}
		// A site that is down must not keep the server from starting.
		added, err := a.editor.AddAddress(ctx, survey.Surveyor{Gate: a.gate}, source, press.Draft{})
		switch {
		case errors.Is(err, press.ErrInvalid):
			logger.Error("address left out", "address", source, "reason", err)
		case err != nil:
			return err
		case added.Created:
			logger.Info("outlet added", "from", source, "outlet", added.Outlet.Slug)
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
	return err == nil || slices.Contains([]string{".csv", ".opml", ".xlsx"}, strings.ToLower(filepath.Ext(source))) || strings.IndexAny(source, "/.") == 0
}

// serve answers HTTP and works, until ctx ends.
func (a *app) serve(ctx context.Context, listener net.Listener) error {
	logger := a.logger(slog.LevelInfo)
	local := "http://" + listener.Addr().String()
	routes, err := a.routes(ctx, cmp.Or(a.settings.PublicURL, local), logger)
	if err != nil {
		return err
	}
	return a.work(ctx, func(ctx context.Context) error {
		logger.Info("serving", "url", local)
		return serveHTTP(ctx, listener, routes, logger)
	})
}

func (a *app) routes(ctx context.Context, baseURL string, logger *slog.Logger) (http.Handler, error) {
	addresses, err := a.settings.addresses()
	if err != nil {
		return nil, err
	}
	proxies, err := a.settings.trustedProxies()
	if err != nil {
		return nil, err
	}
	forReaders, err := a.storeApart(ctx, readerConns)
	if err != nil {
		return nil, err
	}
	forEditors, err := a.storeApart(ctx, editorConns)
	if err != nil {
		return nil, err
	}
	limiter := traffic.NewLimiter(proxies)
	mux, siteName := http.NewServeMux(), strings.TrimSpace(a.settings.SiteName)
	pages := web.Config{Store: forReaders, Limiter: limiter, SiteName: siteName, Conduct: a.gate.Conduct(), Addresses: addresses, Logger: logger}
	if a.signer != nil {
		pages.Thumbprints = a.signer.Thumbprints()
		mux.Handle("GET "+botauth.DirectoryPath, a.signer.Directory())
	}
	if a.settings.MetricsListen == "" {
		mux.Handle("GET /metrics", traffic.LocalOnly(a.metrics.Handler()))
	}
	mux.Handle("GET /bot/addresses.json", botauth.Addresses(addresses, time.Now()))
	editors := editor.NewTeam(forEditors)
	api.Mount(mux, api.Config{
		Surveyor: survey.Surveyor{Gate: a.gate}, Limiter: limiter, CheckStorage: a.metrics.CheckStorage,
		Store: forReaders, Editors: editors, Logger: logger, Version: buildVersion(), BaseURL: baseURL, SiteName: siteName,
	})
	desk.Mount(mux, desk.Config{Store: forEditors, Proxies: proxies, Editors: editors, Gate: a.gate, Logger: logger, SiteName: siteName})
	web.Mount(mux, pages)
	return mux, nil
}
