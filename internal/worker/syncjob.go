package worker

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/riverqueue/river"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/registers/profile"
	"github.com/kiosque/kiosque/internal/registers/reading"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/pg"
	"github.com/kiosque/kiosque/internal/store/registerdb"
)

const (
	// sourceQueue has a worker for each source, so that a slow one holds up nothing.
	sourceQueue = "sources"
	watchEvery  = time.Second
	// syncTimeout allows for thousands of lookups at the usual spacing. Those done are not done again.
	syncTimeout = 6 * time.Hour
)

func (w *Worker) syncer() reading.Syncer {
	return reading.Syncer{Store: w.Store, Gate: w.Gate, Logger: w.Logger, Setup: w.Sources}
}

// declareSources records how the sources are set up. A one-off command leaves that to the workers, if any has run.
func (w *Worker) declareSources(ctx context.Context) error {
	if w.OneOff {
		if _, err := store.WorkersConduct(ctx, w.Store); !errors.Is(err, press.ErrNotFound) {
			return err
		}
	}
	return w.syncer().Declare(ctx)
}

// Sync reads some official sources now, without the queue and whatever their schedule.
func (w *Worker) Sync(ctx context.Context, names []press.SourceName) ([]registers.SourceRun, error) {
	if err := w.declareSources(ctx); err != nil {
		return nil, err
	}
	return w.syncer().Sync(ctx, names)
}

// SyncDue reads the scheduled sources that are due, without the queue.
func (w *Worker) SyncDue(ctx context.Context) ([]registers.SourceRun, error) {
	if err := w.declareSources(ctx); err != nil {
		return nil, err
	}
	return w.syncer().SyncDue(ctx)
}

type syncArgs struct {
	Source press.SourceName
	Claim  crawl.Claim
}

func (syncArgs) Kind() string { return "sync" }

type syncWorker struct {
	river.WorkerDefaults[syncArgs]
	*Worker
}

func (syncWorker) Timeout(*river.Job[syncArgs]) time.Duration { return syncTimeout }

func (w syncWorker) Work(ctx context.Context, job *river.Job[syncArgs]) error {
	run, err := w.syncer().SyncClaimed(ctx, job.Args.Source, job.Args.Claim)
	if run.State != "" {
		level := slog.LevelInfo
		if run.State == press.SourceFailed {
			level = slog.LevelWarn
		}
		w.Logger.Log(ctx, level, "source "+string(run.State), "source", run.Source, "records", run.Records, "detail", string(run.Detail))
	}
	if err != nil {
		return fmt.Errorf("sync of %s: %w", job.Args.Source, err)
	}
	return nil
}

// watchSources queues the sources that fall due, and keeps profiles up to date, until ctx ends.
// It is not a periodic job, which only River's leader would queue: each process has its own
// schedule and credentials.
func (s *server) watchSources(ctx context.Context) {
	s.repeat(ctx, watchEvery, "look after the official sources", func() error {
		return errors.Join(profile.Update(ctx, s.Store), s.dispatchSources(ctx))
	})
}

func (s *server) dispatchSources(ctx context.Context) error {
	due, err := s.syncer().Due(ctx)
	for _, name := range due {
		err = errors.Join(err, s.dispatchSource(ctx, name))
	}
	return err
}

// dispatchSource claims a source and queues its job, unless another process is reading it.
func (s *server) dispatchSource(ctx context.Context, name press.SourceName) error {
	return s.Store.InTx(ctx, func(tx *pg.Tx) error {
		claim, err := registerdb.ClaimSource(ctx, tx, name, crawl.ClaimTerm)
		if errors.Is(err, press.ErrNotFound) {
			return nil
		}
		if err != nil {
			return err
		}
		// The process that held the claim may have finished since the source was found due.
		stillDue, err := registerdb.DueSources(ctx, tx, []press.SourceName{name})
		if err != nil {
			return err
		}
		if len(stillDue) == 0 {
			return store.ReleaseClaim(ctx, tx, claim, 0)
		}
		_, err = s.queue.InsertTx(ctx, tx.SQL(), syncArgs{name, claim}, &river.InsertOpts{Queue: sourceQueue})
		return err
	})
}
