package worker

import (
	"context"
	"database/sql"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/registers/reading"
	"github.com/kiosque/kiosque/internal/store"
)

const (
	routineQueue = "passes"
	// refreshQueue has its own workers, so that an editor never waits behind routine work.
	refreshQueue   = "refreshes"
	refreshWorkers = 32

	tidyEvery = 5 * time.Minute
	// jobTimeout leaves room for a pass's last task, with its redirects, after its budget.
	jobTimeout = 5 * time.Minute
)

// passArgs is a job. It is unique by construction: only the transaction that claims a site under
// a new generation inserts it, and it does nothing if that generation has passed.
type passArgs struct{ Claim crawl.Claim }

func (passArgs) Kind() string { return "pass" }

type tidyArgs struct{}

func (tidyArgs) Kind() string { return "tidy" }

func tidyingJob() *river.PeriodicJob {
	return river.NewPeriodicJob(river.PeriodicInterval(tidyEvery), func() (river.JobArgs, *river.InsertOpts) {
		return tidyArgs{}, nil
	}, nil)
}

// server is a worker that serves the shared queue.
type server struct {
	*Worker
	queue           *river.Client[*sql.Tx]
	routine, urgent atomic.Int64 // passes running in this process
	filledAt        time.Time    // when a search last found more due sites than there was room for
}

// Serve works the shared queue until ctx ends, then waits for the requests under way.
func (w *Worker) Serve(ctx context.Context, driver riverdriver.Driver[*sql.Tx]) error {
	s := &server{Worker: w}
	if err := s.start(ctx, driver); err != nil {
		if ctx.Err() != nil {
			return nil //nolint:nilerr // Being stopped while starting is no failure.
		}
		return err
	}
	// Until this line an outage of the database is a failure to start. After it, it is waited out.
	s.Logger.Info("working")
	var watching sync.WaitGroup
	watching.Go(func() { s.watchSources(ctx) })
	watching.Go(func() { s.groupUntilDone(ctx) })
	// Not a job, since the queue stands still too when its clock is set back.
	watching.Go(func() { s.repeat(ctx, time.Minute, "check the clock", func() error { return s.followClock(ctx) }) })
	s.dispatchUntilDone(ctx)
	s.Logger.Info("stopping once the requests under way have ended")
	watching.Wait()
	<-s.queue.Stopped()
	return nil
}

func (s *server) start(ctx context.Context, driver riverdriver.Driver[*sql.Tx]) (err error) {
	if err := s.Prepare(ctx); err != nil {
		return err
	}
	if err := s.declareSources(ctx); err != nil {
		return err
	}
	if s.queue, err = river.NewClient(driver, s.queueConfig()); err != nil {
		return fmt.Errorf("set up the job queue: %w", err)
	}
	if err := s.queue.Start(ctx); err != nil {
		return fmt.Errorf("start the job queue: %w", err)
	}
	return nil
}

func (s *server) queueConfig() *river.Config {
	workers := river.NewWorkers()
	river.AddWorker(workers, river.WorkFunc(s.workPass))
	river.AddWorker(workers, syncWorker{Worker: s.Worker})
	river.AddWorker(workers, river.WorkFunc(func(ctx context.Context, _ *river.Job[tidyArgs]) error {
		s.tidy(ctx)
		return nil
	}))
	return &river.Config{
		Workers:      workers,
		ErrorHandler: errorLogger{s.Logger},
		Queues: map[string]river.QueueConfig{
			routineQueue:       {MaxWorkers: s.Concurrency},
			refreshQueue:       {MaxWorkers: refreshWorkers},
			sourceQueue:        {MaxWorkers: len(reading.Sources())},
			river.QueueDefault: {MaxWorkers: 2},
		},
		PeriodicJobs: []*river.PeriodicJob{tidyingJob()},
		// Due times are in our rows, so a job is never worth retrying, nor worth keeping.
		MaxAttempts:                 1,
		CompletedJobRetentionPeriod: time.Minute,
		DiscardedJobRetentionPeriod: time.Hour,
		JobTimeout:                  jobTimeout,
		FetchCooldown:               10 * time.Millisecond,
		Logger:                      slog.New(warningsOnly{s.Logger.Handler()}),
	}
}

func (s *server) workPass(ctx context.Context, job *river.Job[passArgs]) error {
	claim, running := job.Args.Claim, &s.routine
	if job.Queue == refreshQueue {
		running = &s.urgent
	}
	running.Add(1)
	defer running.Add(-1)
	held, err := store.RenewClaim(context.WithoutCancel(ctx), s.Store, claim, crawl.ClaimTerm)
	if !held {
		return err
	}
	return s.passes.Run(ctx, claim, crawl.Selection{})
}

// repeat runs a step until ctx ends, and logs the first of each run of failures.
func (s *server) repeat(ctx context.Context, every time.Duration, what string, step func() error) {
	ticker := time.NewTicker(every)
	defer ticker.Stop()
	failing := false
	for {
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
