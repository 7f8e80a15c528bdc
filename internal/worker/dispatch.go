package worker

import (
	"context"
	"time"

	"github.com/riverqueue/river"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/pg"
)

const (
	scanEvery = 250 * time.Millisecond
	// backlogPatience bounds how long a little room stays unused while more is awaited.
	backlogPatience = 2 * time.Second
)

// dispatchUntilDone turns due work into jobs.
func (s *server) dispatchUntilDone(ctx context.Context) {
	every := max(min(scanEvery, s.conduct.FeedInterval/50), 10*time.Millisecond)
	s.repeat(ctx, every, "look for due work", func() error {
		if err := s.dispatchRefreshes(ctx); err != nil {
			return err
		}
		return s.dispatchRoutine(ctx)
	})
}

func (s *server) dispatchRefreshes(ctx context.Context) error {
	waiting, err := store.AnyUrgent(ctx, s.Store)
	if waiting {
		_, err = s.dispatch(ctx, refreshQueue, crawl.Selection{Urgent: true}, refreshWorkers-int(s.urgent.Load()))
	}
	return err
}

// dispatchRoutine queues routine passes. During a backlog it waits until half of the workers are
// free, since each search for due sites has to read past the tasks of those at work.
func (s *server) dispatchRoutine(ctx context.Context) error {
	room := s.Concurrency - int(s.routine.Load())
	if room < s.Concurrency/2 && time.Since(s.filledAt) < backlogPatience {
		return nil
	}
	queued, err := s.dispatch(ctx, routineQueue, crawl.Selection{}, room)
	if queued > 0 && queued == room {
		s.filledAt = time.Now()
	}
	return err
}

// dispatch queues no more passes than this process has room for, so that no claim lapses in the queue.
func (s *server) dispatch(ctx context.Context, queue string, selection crawl.Selection, room int) (queued int, err error) {
	if room <= 0 {
		return 0, nil
	}
	err = s.Store.InTx(ctx, func(tx *pg.Tx) error {
		queued = 0
		claims, err := store.ClaimSites(ctx, tx, selection, room, crawl.ClaimTerm)
		if err != nil || len(claims) == 0 {
			return err
		}
		jobs := make([]river.InsertManyParams, len(claims))
		for i, claim := range claims {
			jobs[i] = river.InsertManyParams{Args: passArgs{claim}, InsertOpts: &river.InsertOpts{Queue: queue}}
		}
		queued, err = s.queue.InsertManyFastTx(ctx, tx.SQL(), jobs)
		return err
	})
	return queued, err
}
