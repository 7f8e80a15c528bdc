package worker

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"time"

	"github.com/riverqueue/river"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/crawl/pass"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers/profile"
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
	i := slices.IndexFunc(allSources, func(s source) bool { return s.name == job.Args.Source })
	// A process that lacks the key leaves the claim to lapse, and the job to another.
	if i < 0 || w.Sources.lacks(job.Args.Source) != "" {
		return nil
	}
	if held, err := store.RenewClaim(ctx, w.Store, job.Args.Claim, pass.ClaimTerm); !held {
		return err
	}
	run, err := w.sync(ctx, allSources[i], job.Args.Claim, time.Time{})
	if level := slog.LevelInfo; run.State != "" {
		if run.State == press.SourceFailed {
			level = slog.LevelWarn
		}
		w.Logger.Log(ctx, level, "source "+string(run.State), "source", run.Source, "records", run.Records, "detail", string(run.Detail))
	}
	if err != nil && ctx.Err() == nil {
		w.Logger.Error("a sync ended early", "source", run.Source, "error", err)
	}
	return err
}

// watchSources queues the sources that fall due, and keeps profiles up to date, until ctx ends.
func (s *server) watchSources(ctx context.Context) {
	s.repeat(ctx, watchEvery, "look after the official sources", func() error {
		return errors.Join(profile.Update(ctx, s.Store), s.dispatchSources(ctx))
	})
}

// repeat runs a step until ctx ends, and logs the first of each run of failures.
func (s *server) repeat(ctx context.Context, every time.Duration, what string, step func() error) {
	ticker := time.NewTicker(every)
	defer ticker.Stop()
	for failing := false; ; {
		err := step()
		if err != nil && !failing && ctx.Err() == nil {
			s.Logger.Error("cannot "+what+", and will keep trying", "error", err)
		}
		failing = err != nil
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
	}
}

func (s *server) dispatchSources(ctx context.Context) error {
	due, err := registerdb.DueSources(ctx, s.Store, s.Sources.active())
	for _, name := range due {
		err = errors.Join(err, s.Store.InTx(ctx, func(tx *pg.Tx) error {
			claim, err := registerdb.ClaimSource(ctx, tx, name, pass.ClaimTerm)
			if errors.Is(err, press.ErrNotFound) {
				return nil
			}
			if err != nil {
				return err
			}
			// The process that held the claim may have finished since the source was found due.
			if still, err := registerdb.DueSources(ctx, tx, []press.SourceName{name}); err != nil || len(still) == 0 {
				return errors.Join(err, store.ReleaseClaim(ctx, tx, claim, 0))
			}
			_, err = s.queue.InsertTx(ctx, tx.SQL(), syncArgs{name, claim}, &river.InsertOpts{Queue: sourceQueue})
			return err
		}))
	}
	return err
}
