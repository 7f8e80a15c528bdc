package pass

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/crawl/gate"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
)

// handleReadError deals with a task whose reading ended in cause. Unless the task must merely wait its
// turn, it works out the result and hands it to save.
func (p *pass) handleReadError(ctx context.Context, task crawl.Task, trail crawl.Trail, cause error, save func(crawl.Result) error) error {
	if errors.Is(cause, gate.ErrLedger) {
		return cause
	}
	if wait, ok := errors.AsType[*gate.Wait](cause); ok {
		return p.park(ctx, task, trail, wait)
	}
	failure, failed := errors.AsType[*gate.Failure](cause)
	stop, stopped := errors.AsType[*gate.Stop](cause)
	var result crawl.Result
	switch {
	case stopped:
		result = p.stopped(task, stop)
		if resumesAtHop(task, stop) {
			result.Trail = trail
		}
	case failed:
		result = p.failed(task, failure, failure.Transient)
	default:
		result = p.failed(task, cause, false)
	}
	if err := save(result); err != nil {
		return err
	}
	p.report(task, result)
	if stopped {
		return p.postponeSite(ctx, stop)
	}
	return nil
}

// park keeps a task due until its turn. Our own site's turn makes the whole pass yield; another
// site's, met at a redirect, or one outlet's Crawl-delay only holds that task.
func (p *pass) park(ctx context.Context, task crawl.Task, trail crawl.Trail, wait *gate.Wait) error {
	delay := wait.Delay
	if wait.Site == p.claim.Site {
		p.rest, delay = max(delay, time.Millisecond), 0
	}
	return store.ParkTask(uncancelled(ctx), p.Store, task, trail, delay)
}

// postponeSite puts off the site's other work when a rule pauses it all, rather than ask the gate for each task.
func (p *pass) postponeSite(ctx context.Context, stop *gate.Stop) error {
	if stop.Site != p.claim.Site || !stop.Pauses() {
		return nil
	}
	p.ended = stop.Rule == press.RuleFailures || stop.Sent
	return store.PostponeSite(uncancelled(ctx), p.Store, stop.Site, stop.Scope, stop.Rule, stop.Until)
}

// resumesAtHop reports whether a chain of redirects that a rule stopped goes on later from that hop.
// Otherwise it starts again from its first address, which may by then lead somewhere allowed.
// A page, unlike a feed, may not be requested again so soon, and waits out any stop that has an end.
func resumesAtHop(task crawl.Task, stop *gate.Stop) bool {
	return stop.Pauses() || (task.Kind != press.KindFeed && !stop.Until.IsZero())
}

func (p *pass) stopped(task crawl.Task, stop *gate.Stop) crawl.Result {
	result := crawl.Result{Outcome: press.OutcomeNotSent, NextAt: stop.Until, Attempts: task.Attempts}
	if stop.Sent {
		result.Outcome = press.OutcomeRefused
	}
	if stop.Sent && stop.Rule == press.RuleGone {
		result.Outcome = press.OutcomeFailed
	}
	if stop.Sent && stop.Rule == press.RulePause {
		// A site that keeps asking for short pauses gets the retries of any failure, no more.
		result.Outcome = press.OutcomeFailed
		result.Attempts++
		if _, retry := press.RetryDelay(result.Attempts); !retry {
			result = p.routine(task, press.OutcomeFailed)
		}
	}
	if stop.Sent && stop.Rule == press.RuleRefusal && slices.Contains(press.PartFacts.Kinds(), task.Kind) && !p.conduct.Strict {
		result = p.ownPageRefused(task, stop)
	}
	if stop.Until.IsZero() {
		result = p.routine(task, result.Outcome)
	} else if result.NextAt.Before(stop.Until) {
		result.NextAt, result.Period = stop.Until, 0
	}
	result.Rule, result.Detail = stop.Rule, crawl.Detail(stop.Reason)
	return result
}

// ownPageRefused schedules one of an outlet's own pages after a refusal: one more try, a little after
// the hold ends, and then its normal schedule. If a page that is closed for good were asked for as soon
// as each hold ended, it would start a new hold before any preview had been made.
func (p *pass) ownPageRefused(task crawl.Task, stop *gate.Stop) crawl.Result {
	const previewsHeadStart = time.Hour
	result := p.routine(task, press.OutcomeRefused)
	result.Attempts = task.Attempts + 1
	if result.Attempts == 1 {
		result.NextAt, result.Period = stop.Until.Add(previewsHeadStart), 0
	}
	return result
}

// failed schedules a retry of a transient failure, while any is left (P5).
func (p *pass) failed(task crawl.Task, cause error, transient bool) crawl.Result {
	result := p.routine(task, press.OutcomeFailed)
	result.Detail = crawl.Detail(cause.Error())
	if !transient {
		return result
	}
	// The count stays up until a success, so that a site that is down for days is not retried at every poll.
	result.Attempts = task.Attempts + 1
	if delay, ok := press.RetryDelay(result.Attempts); ok {
		if retry := p.Store.Now().Add(delay); retry.Before(result.NextAt) {
			result.NextAt, result.Period = retry, 0
		}
	}
	return result
}

// previewWaits reports whether a preview that a rule kept from being sent stays pending. One that
// a refusal would hold past its 72 hours is withheld at once, so that it shows the true cause.
func previewWaits(task crawl.Task, stop *gate.Stop) bool {
	outlasted := stop.Rule == press.RuleRefusal && stop.Until.Sub(task.FirstSeenAt) >= press.PreviewPatience
	return !stop.Until.IsZero() && !outlasted
}
