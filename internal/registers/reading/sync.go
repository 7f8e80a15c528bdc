// Package reading reads official sources through the gate, and stores what they say.
// One process at a time reads a source, under a claim.
package reading

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/crawl/gate"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/registers/profile"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/pg"
	"github.com/kiosque/kiosque/internal/store/registerdb"
)

// claimRetry is how often a person's sync tries for a source that another process is reading.
const claimRetry = 100 * time.Millisecond

// Syncer reads official sources. A source that fails is a result, not an error, and keeps its stored data.
type Syncer struct {
	Store  *pg.DB
	Gate   *gate.Gate
	Logger *slog.Logger
	Setup  registers.Setup
}

// Sync reads some sources now, whatever their schedule.
func (s Syncer) Sync(ctx context.Context, names []press.SourceName) ([]registers.SourceRun, error) {
	return s.syncEach(ctx, s.Store.Now(), func() ([]press.SourceName, error) { return withParts(names), nil })
}

// SyncDue reads the scheduled sources that are due.
func (s Syncer) SyncDue(ctx context.Context) ([]registers.SourceRun, error) {
	return s.syncEach(ctx, time.Time{}, func() ([]press.SourceName, error) { return s.Due(ctx) })
}

// SyncClaimed reads a source that was claimed for a queued job. If this process lacks the
// source's credentials, it leaves the claim to lapse, so that another process takes the source.
func (s Syncer) SyncClaimed(ctx context.Context, name press.SourceName, claim crawl.Claim) (registers.SourceRun, error) {
	sources := Sources()
	i := slices.IndexFunc(sources, func(source registers.Source) bool { return source.Name == name })
	if i < 0 || s.Setup.Lacks(sources[i]) != "" {
		return registers.SourceRun{}, nil
	}
	if held, err := store.RenewClaim(ctx, s.Store, claim, crawl.ClaimTerm); !held {
		return registers.SourceRun{}, err
	}
	return s.sync(ctx, sources[i], claim, time.Time{})
}

// syncEach asks which sources are wanted before each one, since reading a source can make a later one due.
func (s Syncer) syncEach(ctx context.Context, askedAt time.Time, wanted func() ([]press.SourceName, error)) ([]registers.SourceRun, error) {
	if err := profile.Update(ctx, s.Store); err != nil {
		return nil, err
	}
	runs := []registers.SourceRun{}
	for _, source := range Sources() {
		names, err := wanted()
		if err != nil {
			return runs, err
		}
		if !slices.Contains(names, source.Name) {
			continue
		}
		run, err := s.claimAndSync(ctx, source, askedAt)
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
func (s Syncer) claimAndSync(ctx context.Context, source registers.Source, askedAt time.Time) (registers.SourceRun, error) {
	if lacks := s.Setup.Lacks(source); lacks != "" {
		return registers.SourceRun{Source: source.Name, State: press.SourceNotConfigured, Detail: press.Text("needs " + lacks)}, nil
	}
	for {
		claim, err := registerdb.ClaimSource(ctx, s.Store, source.Name, crawl.ClaimTerm)
		switch {
		case err == nil:
			return s.sync(ctx, source, claim, askedAt)
		case !errors.Is(err, press.ErrNotFound):
			return registers.SourceRun{}, err
		case askedAt.IsZero():
			return registers.SourceRun{}, nil
		}
		select {
		case <-ctx.Done():
			return registers.SourceRun{}, ctx.Err()
		case <-time.After(claimRetry):
		}
	}
}

// sync reads a claimed source, releases it, and brings the cards up to date.
func (s Syncer) sync(ctx context.Context, source registers.Source, claim crawl.Claim, askedAt time.Time) (registers.SourceRun, error) {
	claimed, stopRenewing := crawl.KeepClaim(ctx, s.Logger, claim, func(ctx context.Context) (bool, error) {
		return store.RenewClaim(ctx, s.Store, claim, crawl.ClaimTerm)
	})
	r := &reading{Syncer: s, source: source, askedAt: askedAt, run: registers.SourceRun{Source: source.Name}}
	err := r.readAndRecord(claimed)
	stopRenewing()
	switch {
	case err == nil:
		return r.run, errors.Join(store.ReleaseClaim(ctx, s.Store, claim, 0), profile.Update(ctx, s.Store))
	case ctx.Err() != nil:
		return r.run, errors.Join(err, store.ReleaseClaim(context.WithoutCancel(ctx), s.Store, claim, 0))
	default:
		// The claim is left to lapse, which keeps a fault of ours from becoming a stream of requests.
		return r.run, err
	}
}

// readAndRecord reads the source, and stores how that ended.
func (r *reading) readAndRecord(ctx context.Context) (err error) {
	r.gate = r.Gate.NewPass(press.SiteOf(r.url()), 0)
	if r.run.Attempts, err = registerdb.SourceAttempts(ctx, r.Store, r.source.Name); err != nil {
		return err
	}
	cause := r.read(ctx)
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if cause == nil {
		r.recordSuccess()
	} else {
		r.recordFailure(cause)
	}
	if err := registerdb.FinishSource(ctx, r.Store, r.run); err != nil {
		return fmt.Errorf("record the reading of %s: %w", r.source.Name, err)
	}
	if cause == nil && !r.askedAt.IsZero() {
		r.explainResult()
	}
	return nil
}

// explainResult tells the person who asked for a reading why it brought little or nothing.
func (r *reading) explainResult() {
	switch {
	case r.resumeIn > 0:
		r.run.State, r.run.Detail = press.SourceOK, "a worker fetches the rest if the source is on its schedule"
	case r.idle:
		r.run.State, r.run.Detail = press.SourceOK, "there was nothing to ask for"
	}
}
