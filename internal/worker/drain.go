package worker

import (
	"cmp"
	"context"
	"time"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/store"
)

// drainTick is how often a drain looks for sites that have become free.
const drainTick = 100 * time.Millisecond

// Drain works a selection until none of it is due, and waits for the part that other processes
// hold. It runs its passes itself, under the same claims as queued ones: a job on the shared
// queue could be anybody's work, and a one-off command must do its own and no other.
func (w *Worker) Drain(ctx context.Context, selection crawl.Selection) (err error) {
	ctx, stop := context.WithCancel(ctx)
	finished := make(chan error)
	running := 0
	defer func() {
		stop()
		for ; running > 0; running-- {
			err = cmp.Or(err, <-finished)
		}
	}()
	selection.DueBy = w.Store.Now()
	for {
		room := w.Concurrency - running
		claims, err := store.ClaimSites(ctx, w.Store, selection, room, crawl.ClaimTerm)
		if err != nil {
			return err
		}
		for _, claim := range claims {
			running++
			go func() { finished <- w.passes.Run(ctx, claim, selection) }()
		}
		if running == 0 {
			if due, err := store.CountDue(ctx, w.Store, selection); err != nil || due == 0 {
				return err
			}
		}
		patience := drainTick
		if len(claims) == room {
			patience = backlogPatience
		}
		if err := awaitRoom(ctx, finished, &running, patience); err != nil {
			return err
		}
	}
}

// awaitRoom returns once half of the running passes have ended, or its patience has.
func awaitRoom(ctx context.Context, finished <-chan error, running *int, patience time.Duration) error {
	tick := time.After(patience)
	for enough := *running / 2; ; {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-tick:
			return nil
		case err := <-finished:
			*running--
			if err != nil || *running <= enough {
				return err
			}
		}
	}
}
