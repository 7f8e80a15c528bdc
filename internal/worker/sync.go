package worker

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/crawl/gate"
	"github.com/kiosque/kiosque/internal/crawl/pass"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/registers/profile"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/registerdb"
)

// reading is one sync of one official source.
type reading struct {
	*Worker
	gate *gate.Pass
	run  registers.SourceRun
	// askedAt is when a person asked for it, or zero on the schedule.
	askedAt time.Time
	// idle says that there was nothing to ask the source.
	idle bool
	// resumeIn, if set, says that there is more to read, and when.
	resumeIn time.Duration
}

func (r *reading) url() string {
	if r.run.Source == sourcePhotos {
		return r.Sources.PhotosURL
	}
	return r.Sources.URLs[r.run.Source]
}

func (r *reading) purpose(kind press.Kind) gate.Purpose {
	return gate.Purpose{Kind: kind, Source: r.run.Source, AskedAt: r.askedAt}
}

func (r *reading) client(kind press.Kind) gate.SourceClient {
	return r.gate.SourceClient(r.purpose(kind))
}

func (r *reading) bulkClient() gate.SourceClient {
	purpose := r.purpose(press.KindOpenData)
	purpose.Bulk = true
	return r.gate.SourceClient(purpose)
}

// Sync reads some official sources now, whatever their schedule. A source that fails is a result, not an error.
func (w *Worker) Sync(ctx context.Context, names []press.SourceName) ([]registers.SourceRun, error) {
	return w.syncEach(ctx, w.Store.Now(), func(name press.SourceName) (bool, error) { return slices.Contains(withPhotos(names), name), nil })
}

// SyncDue reads the scheduled sources that are due.
func (w *Worker) SyncDue(ctx context.Context) ([]registers.SourceRun, error) {
	return w.syncEach(ctx, time.Time{}, func(name press.SourceName) (bool, error) {
		due, err := registerdb.DueSources(ctx, w.Store, w.Sources.active())
		return slices.Contains(due, name), err
	})
}

func (w *Worker) syncEach(ctx context.Context, askedAt time.Time, wanted func(press.SourceName) (bool, error)) ([]registers.SourceRun, error) {
	if err := errors.Join(w.declareSources(ctx), profile.Update(ctx, w.Store)); err != nil {
		return nil, err
	}
	runs := []registers.SourceRun{}
	for _, source := range allSources {
		if ok, err := wanted(source.name); err != nil {
			return runs, err
		} else if !ok {
			continue
		}
		run, err := w.claimAndSync(ctx, source, askedAt)
		if err != nil {
			return runs, err
		}
		if run.State != "" {
			runs = append(runs, run)
		}
	}
	return runs, nil
}

// claimAndSync waits its turn behind another process only if a person asked.
func (w *Worker) claimAndSync(ctx context.Context, source source, askedAt time.Time) (registers.SourceRun, error) {
	if lacks := w.Sources.lacks(source.name); lacks != "" {
		return registers.SourceRun{Source: source.name, State: press.SourceNotConfigured, Detail: press.Text("needs " + lacks)}, nil
	}
	for {
		claim, err := registerdb.ClaimSource(ctx, w.Store, source.name, pass.ClaimTerm)
		switch {
		case err == nil:
			return w.sync(ctx, source, claim, askedAt)
		case !errors.Is(err, press.ErrNotFound):
			return registers.SourceRun{}, err
		case askedAt.IsZero():
			return registers.SourceRun{}, nil
		}
		select {
		case <-ctx.Done():
			return registers.SourceRun{}, ctx.Err()
		case <-time.After(drainTick):
		}
	}
}

// sync reads a claimed source. What was stored before stays if it fails.
func (w *Worker) sync(ctx context.Context, source source, claim crawl.Claim, askedAt time.Time) (run registers.SourceRun, err error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go w.passes.KeepClaim(ctx, stop, claim)

	r := &reading{Worker: w, askedAt: askedAt, run: registers.SourceRun{Source: source.name}}
	r.gate = w.Gate.NewPass(press.SiteOf(r.url()), 0)
	if r.run.Attempts, err = registerdb.SourceAttempts(ctx, w.Store, source.name); err != nil {
		return r.run, err
	}
	cause := r.read(ctx, source)
	if ctx.Err() != nil {
		return r.run, errors.Join(ctx.Err(), store.ReleaseClaim(context.WithoutCancel(ctx), w.Store, claim, 0))
	}
	r.conclude(source, cause)
	if err := registerdb.FinishSource(ctx, w.Store, r.run); err != nil {
		return r.run, fmt.Errorf("record the reading of %s: %w", source.name, err)
	}
	switch {
	case askedAt.IsZero() || cause != nil:
	case r.resumeIn > 0:
		r.run.State, r.run.Detail = press.SourceOK, "a worker fetches the rest if the source is on its schedule"
	case r.idle:
		r.run.State, r.run.Detail = press.SourceOK, "there was nothing to ask for"
	}
	return r.run, errors.Join(store.ReleaseClaim(ctx, w.Store, claim, 0), profile.Update(ctx, w.Store))
}

func (r *reading) read(ctx context.Context, source source) (err error) {
	defer crawl.RecoverInto(&err)
	return source.read(r, ctx)
}

// conclude works out a reading's state and the next one's time (P4, P5).
func (r *reading) conclude(source source, cause error) {
	now, attempts := r.Store.Now(), r.run.Attempts+1
	r.run.NextAt, r.run.Attempts = press.Time{Time: now.Add(cmp.Or(r.resumeIn, source.every))}, 0
	if cause == nil {
		if !r.idle {
			r.run.State = press.SourceOK
		}
		return
	}
	r.run.State, r.run.Detail = press.SourceFailed, press.Text(crawl.Detail(cause.Error()))
	if errors.Is(cause, gate.ErrLedger) {
		// The detail is public, and our database's errors are not.
		r.Logger.Error("cannot store a source", "source", source.name, "error", cause)
		r.run.Detail = "an internal fault, given in the worker's log"
	}
	next := now.Add(press.Day)
	failure, failed := errors.AsType[*gate.Failure](cause)
	stop, stopped := errors.AsType[*gate.Stop](cause)
	if (failed && failure.Transient) || (stopped && !stop.Until.IsZero() && stop.Rule != press.RuleRefusal) || errors.Is(cause, gate.ErrLedger) {
		if delay, ok := press.RetryDelay(attempts); ok {
			next, r.run.Attempts = now.Add(delay), attempts
		}
	}
	// After a refusal the source is still looked at daily, which sends nothing, so that lifting it is enough.
	if stopped && stop.Rule != press.RuleRefusal && stop.Until.After(next) {
		next = stop.Until
	}
	r.run.NextAt = press.Time{Time: next}
}
