// Package worker does what is due. It spreads passes and syncs over the processes that share a
// database, through River's job queue. One of those processes also groups the articles.
package worker

import (
	"context"
	"errors"
	"fmt"
	"log/slog"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/crawl/gate"
	"github.com/kiosque/kiosque/internal/crawl/pass"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// DefaultConcurrency is how many sites one process visits at once. A pass spends nearly all
// its time waiting for its site's turn, so this can be far above the number of cores.
const DefaultConcurrency = 256

// Config is what a worker needs.
type Config struct {
	Store       *pg.DB
	Gate        *gate.Gate
	Logger      *slog.Logger
	Concurrency int
	Sources     registers.Setup
	// Observe, if set, hears of each task that ends, from many goroutines at once.
	Observe func(crawl.Task, crawl.Result)
	// ObserveFault, if set, hears likewise of each fault of our own that ends a task or a pass.
	ObserveFault func(error)
	// ObserveTidying, if set, hears of each round of housekeeping, and of how many chores failed.
	ObserveTidying func(failures int)
	// OneOff is for a command that must change only what it was asked to. Prepare then does nothing.
	OneOff bool
}

// Worker runs passes, either for ever (Serve) or until a selection is done (Drain).
type Worker struct {
	Config
	conduct press.Conduct
	passes  *pass.Runner
	grouper *grouper
}

// New returns a worker.
func New(config Config) *Worker {
	if config.Concurrency <= 0 {
		config.Concurrency = DefaultConcurrency
	}
	passes := pass.NewRunner(pass.Config{
		Store: config.Store, Gate: config.Gate, Logger: config.Logger, Observe: config.Observe, ObserveFault: config.ObserveFault,
	})
	return &Worker{Config: config, conduct: config.Gate.Conduct(), passes: passes, grouper: &grouper{db: config.Store}}
}

// Prepare brings the schedule in line with the settings in force, which may not be those that
// made it, and drops what expired while no worker ran.
func (w *Worker) Prepare(ctx context.Context) error {
	if w.OneOff {
		return nil
	}
	if err := w.followClock(ctx); err != nil {
		return err
	}
	if err := store.Reschedule(ctx, w.Store, press.PartFeeds.Kinds(), w.conduct.FeedInterval); err != nil {
		return fmt.Errorf("apply the feed interval: %w", err)
	}
	if err := store.Reschedule(ctx, w.Store, press.PartFacts.Kinds(), w.conduct.FactsInterval); err != nil {
		return fmt.Errorf("apply the facts interval: %w", err)
	}
	for _, rule := range []press.Rule{press.RuleDailyCap, press.RulePrivateHost} {
		if err := store.Reconsider(ctx, w.Store, "", rule); err != nil {
			return fmt.Errorf("reconsider work held by rule %s: %w", rule, err)
		}
	}
	if err := w.passes.GradeStoredPages(ctx); err != nil {
		return fmt.Errorf("grade the facts already published: %w", err)
	}
	w.tidy(ctx)
	return nil
}

// followClock brings the schedule back if the clock was set back, since nothing would be due until it caught up.
func (w *Worker) followClock(ctx context.Context) error {
	setBack, err := store.RewindSchedule(ctx, w.Store)
	if err != nil {
		return fmt.Errorf("compare the schedule with the clock: %w", err)
	}
	if setBack {
		w.Logger.Warn("the clock was set back, so work that was dated in the future now counts as just done")
	}
	return nil
}

// tidy does the housekeeping. A failure is logged and counted, and stops no work: the next round tries again.
func (w *Worker) tidy(ctx context.Context) {
	failures, _ := errors.AsType[store.ChoreErrors](store.Tidy(ctx, w.Store))
	if errors.Is(ctx.Err(), context.Canceled) {
		return // a shutdown is no failure
	}
	for _, err := range failures {
		w.Logger.Error("a housekeeping chore failed", "error", err)
	}
	if w.ObserveTidying != nil {
		w.ObserveTidying(len(failures))
	}
}
