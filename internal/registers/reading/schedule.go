package reading

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/crawl/gate"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/registers/catalogue"
	"github.com/kiosque/kiosque/internal/store/registerdb"
)

// Sources returns the official sources and their parts, in the order in which a command reads them.
// Lists of registrations come first, since they give the SIRENs that other sources are asked about.
func Sources() []registers.Source {
	var first, rest []registers.Source
	for _, source := range catalogue.Official {
		withParts := append([]registers.Source{source}, source.Parts...)
		if source.Reader.Content() == registers.Registrations {
			first = append(first, withParts...)
		} else {
			rest = append(rest, withParts...)
		}
	}
	return append(first, rest...)
}

// withParts returns the names of some sources and of their parts.
func withParts(names []press.SourceName) []press.SourceName {
	all := slices.Clone(names)
	for _, source := range catalogue.Official {
		if !slices.Contains(names, source.Name) {
			continue
		}
		for _, part := range source.Parts {
			all = append(all, part.Name)
		}
	}
	return all
}

// Declare records how the sources are set up, for the pages that report on them.
func (s Syncer) Declare(ctx context.Context) error {
	for _, source := range Sources() {
		scheduled := slices.Contains(s.Setup.Scheduled, source.Name)
		if err := registerdb.DeclareSource(ctx, s.Store, source.Name, scheduled, s.Setup.Lacks(source)); err != nil {
			return fmt.Errorf("declare the source %s: %w", source.Name, err)
		}
	}
	return nil
}

// Due returns the scheduled sources that are due, and whose credentials this process has.
func (s Syncer) Due(ctx context.Context) ([]press.SourceName, error) {
	scheduled := withParts(s.Setup.Scheduled)
	var readable []press.SourceName
	for _, source := range Sources() {
		if slices.Contains(scheduled, source.Name) && s.Setup.Lacks(source) == "" {
			readable = append(readable, source.Name)
		}
	}
	return registerdb.DueSources(ctx, s.Store, readable)
}

// recordSuccess sets the state of a reading that succeeded, and the time of the next.
func (r *reading) recordSuccess() {
	r.run.Attempts = 0
	r.run.NextAt = press.Time{Time: r.Store.Now().Add(cmp.Or(r.resumeIn, r.source.Every))}
	if !r.idle {
		r.run.State = press.SourceOK
	}
}

// recordFailure sets the state of a reading that failed, and the time of the next (P4, P5).
func (r *reading) recordFailure(cause error) {
	r.run.State, r.run.Detail = press.SourceFailed, press.Text(crawl.Detail(cause.Error()))
	if errors.Is(cause, gate.ErrLedger) {
		// The detail is public, and our database's errors are not.
		r.Logger.Error("cannot store a source", "source", r.source.Name, "error", cause)
		r.run.Detail = "an internal fault, given in the worker's log"
	}
	attempts := r.run.Attempts + 1
	if r.run.Records > 0 && isPause(cause) {
		attempts = 1 // a reading that advances between pauses is never given up for the day
	}
	delay, canRetry := press.RetryDelay(attempts)
	if !canRetry || !isTransient(cause) {
		delay, attempts = press.Day, 0
	}
	next := r.Store.Now().Add(delay)
	if until := pausedUntil(cause); until.After(next) {
		next = until
	}
	r.run.NextAt, r.run.Attempts = press.Time{Time: next}, attempts
}

func isPause(cause error) bool {
	stop, ok := errors.AsType[*gate.Stop](cause)
	return ok && stop.Rule == press.RulePause
}

func isTransient(cause error) bool {
	if failure, ok := errors.AsType[*gate.Failure](cause); ok && failure.Transient {
		return true
	}
	return !pausedUntil(cause).IsZero() || errors.Is(cause, gate.ErrLedger)
}

// pausedUntil returns the end of the pause that stopped a reading, or the zero time. A refusal does
// not count: the source is then tried daily, which sends nothing, so it resumes once the refusal is lifted.
func pausedUntil(cause error) time.Time {
	if stop, ok := errors.AsType[*gate.Stop](cause); ok && stop.Rule != press.RuleRefusal {
		return stop.Until
	}
	return time.Time{}
}
