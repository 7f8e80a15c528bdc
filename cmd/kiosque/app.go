package main

import (
	"context"
	"errors"
	"log/slog"
	"os/user"
	"sync/atomic"
	"time"

	"github.com/kiosque/kiosque/db"
	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/crawl/botauth"
	"github.com/kiosque/kiosque/internal/crawl/gate"
	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/registers/profile"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/pg"
	"github.com/kiosque/kiosque/internal/traffic"
	"github.com/kiosque/kiosque/internal/worker"
	"github.com/kiosque/kiosque/internal/worker/metrics"
)

// app wires the parts that a command asks for.
type app struct {
	settings settings
	given    map[string]bool // the flags that the command line or the environment sets
	role     role
	sources  registers.Setup
	out      output
	// downloadProxy is PROXY as it was given. The demo replaces the setting with one that forwards nothing.
	downloadProxy string

	db      *db.DB
	apart   []*db.DB      // more connections to db, which the worker does not share
	conduct press.Conduct // the settings, completed by the workers'
	store   *pg.DB
	editor  editor.Editor
	gate    *gate.Gate
	signer  *botauth.Signer // nil without a key
	metrics *metrics.Metrics

	monitoring   *pg.DB // for metrics and health checks
	failedChores atomic.Int64
}

func (a *app) databaseConfig() (db.Config, error) {
	proxy, err := settings{Proxy: a.downloadProxy}.proxy()
	return db.Config{URL: a.settings.DatabaseURL, DataDir: a.settings.DataDir, Proxy: proxy, Logger: a.logger(slog.LevelWarn)}, err
}

// open connects to the database, for a command that sends no request.
func (a *app) open(ctx context.Context) (err error) {
	config, err := a.databaseConfig()
	if err != nil {
		return err
	}
	if a.db, err = db.Open(ctx, config); err != nil {
		return err
	}
	if a.conduct, err = a.chooseConduct(ctx, pg.New(a.db.Bun(), a.settings.conduct(), time.Now)); err != nil {
		return err
	}
	a.store = pg.New(a.db.Bun(), a.conduct, time.Now)
	a.editor = editor.New(a.store, commandAuthor())
	if err := store.ResumeChanges(ctx, a.store); err != nil {
		return err
	}
	// A migration may have outdated the cards, and there may be no worker to see to it.
	return profile.Update(ctx, a.store)
}

// openGate is open, for a command that sends requests. The bot's identity is checked first.
func (a *app) openGate(ctx context.Context) error {
	config := gate.Config{Conduct: a.settings.conduct(), AllowPrivate: a.settings.AllowPrivate, Now: time.Now, Logger: a.logger(slog.LevelWarn)}
	err := config.Conduct.CheckIdentity()
	if err != nil {
		return err
	}
	if config.Proxy, err = a.settings.proxy(); err != nil {
		return err
	}
	if s := a.settings; s.SigningKey != "" {
		a.signer, err = botauth.Load(botauth.Config{KeyFile: s.SigningKey, PublicURL: s.PublicURL, Form: s.SignatureAgent, Now: time.Now})
		if err != nil {
			return err
		}
		config.Sign = a.signer.Sign
	}
	if err := a.open(ctx); err != nil {
		return err
	}
	config.Conduct = a.conduct
	if a.monitoring, err = a.storeApart(ctx, monitoringConns); err != nil {
		return err
	}
	a.metrics = metrics.New(a.monitoring)
	config.ObserveFault = a.metrics.ObserveFault
	a.gate, err = gate.New(config, a.metrics.Count(store.NewLedger(a.store)))
	return err
}

// The connections that a process may open beside the worker's, as it needs them.
const (
	monitoringConns = 2
	editorConns     = 4
	// readerConns leaves one for tokens and health checks while every turn is taken.
	readerConns = traffic.MaxAtWork + 1
)

// storeApart returns the database through connections of its own.
func (a *app) storeApart(ctx context.Context, conns int32) (*pg.DB, error) {
	apart, err := a.db.Apart(ctx, conns)
	if err != nil {
		return nil, err
	}
	a.apart = append(a.apart, apart)
	return pg.New(apart.Bun(), a.conduct, time.Now), nil
}

// change opens the database, makes a change and confirms it.
func (a *app) change(ctx context.Context, apply func() error, confirmation string) error {
	if err := a.open(ctx); err != nil {
		return err
	}
	if err := apply(); err != nil {
		return err
	}
	return a.out.confirm("%s", confirmation)
}

func (a *app) worker(logger *slog.Logger, observe func(crawl.Task, crawl.Result)) *worker.Worker {
	return worker.New(worker.Config{
		Store: a.store, Gate: a.gate, Logger: logger, Sources: a.sources,
		Concurrency: a.settings.Concurrency, OneOff: a.role == roleOneOff,
		Observe: observe, ObserveTidying: a.observeTidying, ObserveFault: a.metrics.ObserveFault,
	})
}

func (a *app) observeTidying(failures int) {
	a.metrics.ObserveTidying(failures)
	a.failedChores.Add(int64(failures))
}

func (a *app) close() error {
	if a.db == nil {
		return nil
	}
	var failures []error
	for _, closing := range append(a.apart, a.db) {
		failures = append(failures, closing.Close())
	}
	a.db, a.apart = nil, nil
	return errors.Join(failures...)
}

// logger logs at the level set, but nothing under floor unless that level is debug.
func (a *app) logger(floor slog.Level) *slog.Logger {
	options := &slog.HandlerOptions{Level: max(floor, a.settings.LogLevel)}
	if a.settings.LogLevel <= slog.LevelDebug {
		options.Level = slog.LevelDebug
	}
	if format := a.settings.LogFormat; format == "text" || (format == "auto" && a.out.interactive()) {
		return slog.New(slog.NewTextHandler(a.out.stderr, options))
	}
	return slog.New(slog.NewJSONHandler(a.out.stderr, options))
}

// commandAuthor names whoever runs a command, for the record of changes.
func commandAuthor() string {
	if current, err := user.Current(); err == nil {
		return current.Username + " (command line)"
	}
	return "command line"
}
