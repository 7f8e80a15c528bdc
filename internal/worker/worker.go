// Package worker does what is due. Its unit is a site's pass, which takes that site's tasks in
// turn through the gate and stores what the readers make of them.
package worker

import (
	"context"
	"fmt"
	"log/slog"

	"github.com/kiosque/kiosque/internal/gate"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
)

// DefaultConcurrency is how many sites one process visits at once. A pass spends nearly all
// its time waiting for its site's turn, so this can be far above the number of cores.
const DefaultConcurrency = 256

// Config is what a worker needs.
type Config struct {
	Store       *store.Store
	Gate        *gate.Gate
	Logger      *slog.Logger
	Concurrency int
	Sources     Sources
	// Observe, if set, hears of each task that ends, from many goroutines at once.
	Observe func(press.Task, press.Result)
}

// Worker runs passes, either for ever (Serve) or until a selection is done (Drain).
type Worker struct {
	Config
	conduct press.Conduct
}

// New returns a worker.
func New(config Config) *Worker {
	if config.Concurrency <= 0 {
		config.Concurrency = DefaultConcurrency
	}
	return &Worker{Config: config, conduct: config.Gate.Conduct()}
}

// Prepare brings the schedule in line with the settings in force, which may not be those that
// made it, and drops what expired while no worker ran.
func (w *Worker) Prepare(ctx context.Context) error {
	if err := w.Store.Reschedule(ctx, press.PartFeeds.Kinds(), w.conduct.FeedInterval); err != nil {
		return fmt.Errorf("apply the feed interval: %w", err)
	}
	if err := w.Store.Reschedule(ctx, press.PartFacts.Kinds(), w.conduct.FactsInterval); err != nil {
		return fmt.Errorf("apply the facts interval: %w", err)
	}
	for _, rule := range []press.Rule{press.RuleDailyCap, press.RulePrivateHost} {
		if err := w.Store.Reconsider(ctx, "", rule); err != nil {
			return fmt.Errorf("reconsider work held by rule %s: %w", rule, err)
		}
	}
	return w.Store.Tidy(ctx)
}
