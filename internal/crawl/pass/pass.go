// Package pass makes one visit to a site. It takes the site's due tasks in turn through
// the gate, and stores what the readers make of them.
package pass

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/crawl/gate"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// passBudget is how long a pass keeps its site before it gives other sites a turn.
const passBudget = 45 * time.Second

// Config is what passes need.
type Config struct {
	Store  *pg.DB
	Gate   *gate.Gate
	Logger *slog.Logger
	// Observe, if set, hears of each task that ends, from many goroutines at once.
	Observe func(crawl.Task, crawl.Result)
	// ObserveFault, if set, hears likewise of each fault of our own that ends a task or a pass.
	ObserveFault func(error)
}

// Runner runs passes. It is safe for concurrent use.
type Runner struct {
	Config
	conduct press.Conduct
}

// NewRunner returns a runner.
func NewRunner(config Config) *Runner { return &Runner{Config: config, conduct: config.Gate.Conduct()} }

// pass is one visit to one site.
type pass struct {
	*Runner
	claim crawl.Claim
	gate  *gate.Pass
	// rest is how long the site needs before another pass is any use.
	rest  time.Duration
	ended bool
	// released says that the claim was given up along with the last task.
	released bool
}

// Run works a claimed site until it has nothing due, its time is up or ctx ends. The end of
// ctx only interrupts waiting: a request under way is finished and stored.
func (r *Runner) Run(ctx context.Context, claim crawl.Claim, selection crawl.Selection) error {
	ctx, stopRenewing := crawl.KeepClaim(ctx, r.Logger, claim, func(ctx context.Context) (bool, error) {
		return store.RenewClaim(ctx, r.Store, claim, crawl.ClaimTerm)
	})
	defer stopRenewing()

	p := &pass{Runner: r, claim: claim, gate: r.Gate.NewPass(claim.Site, claim.Failures)}
	yielded, err := p.work(ctx, selection)
	if err != nil {
		r.reportFault(err)
		// The claim is left to lapse, which keeps a fault of ours from spinning.
		return fmt.Errorf("pass on %s: %w", claim.Site, err)
	}
	if p.released {
		return nil
	}
	// A streak of failures carries over a yield, or slow failures would never add up to five (P5).
	// The pass has its own copy of the claim, since a renewal may be reading the other.
	p.claim.Failures = 0
	if yielded {
		p.claim.Failures = p.gate.Failures()
	}
	return store.ReleaseClaim(uncancelled(ctx), r.Store, p.claim, p.rest)
}

// work reports whether it stopped with work left to resume.
func (p *pass) work(ctx context.Context, selection crawl.Selection) (yielded bool, err error) {
	for started := time.Now(); !p.ended; {
		if ctx.Err() != nil || p.rest > 0 || time.Since(started) > passBudget {
			return true, nil //nolint:nilerr // A shutdown only makes the pass yield.
		}
		task, err := store.NextTask(uncancelled(ctx), p.Store, p.claim.Site, selection)
		if errors.Is(err, press.ErrNotFound) {
			return false, nil
		}
		if err != nil {
			return false, err
		}
		if err := p.do(ctx, task); err != nil {
			if err := p.postponeAfterError(ctx, task, err); err != nil {
				return false, err
			}
		}
	}
	return false, nil
}

func (p *pass) do(ctx context.Context, task crawl.Task) (err error) {
	defer p.gate.Done()
	defer crawl.RecoverInto(&err)
	switch task.Kind {
	case press.KindPolicy:
		return p.checkPolicy(ctx, task)
	case press.KindFeed:
		return p.pollFeed(ctx, task)
	case press.KindSitemap:
		return p.pollSitemap(ctx, task)
	case press.KindOffers:
		return p.readOffers(ctx, task)
	case press.KindHome:
		return p.readHome(ctx, task)
	case press.KindLegal, press.KindCharter, press.KindAbout:
		return p.readOwnPage(ctx, task)
	case press.KindPreview:
		return p.completePreview(ctx, task)
	default:
		return fmt.Errorf("unknown kind of task %q", task.Kind)
	}
}

// postponeAfterError backs off a task that we could not store, so that our fault does not become a
// stream of requests. If even that fails, the database is down and the pass ends.
func (p *pass) postponeAfterError(ctx context.Context, task crawl.Task, cause error) error {
	if errors.Is(cause, gate.ErrLedger) {
		return cause
	}
	p.Logger.Error("cannot finish a task", "media", task.Outlet.Slug, "url", task.URL, "error", cause)
	result := p.failed(task, errors.New("an internal fault, given in the worker's log"), true)
	if err := store.FinishTask(uncancelled(ctx), p.Store, task, result); err != nil {
		return cause
	}
	p.reportFault(cause)
	p.report(task, result)
	return nil
}

func (r *Runner) reportFault(fault error) {
	if r.ObserveFault != nil {
		r.ObserveFault(fault)
	}
}

func (p *pass) client(task crawl.Task) *gate.Client {
	return p.gate.Client(gate.Purpose{
		Kind: task.Kind, Home: task.Outlet.SiteURL, Feed: task.Feed.URL,
		Gaps: task.Gaps, AskedAt: task.UrgentSince, Trail: task.Trail,
	})
}

func (p *pass) report(task crawl.Task, result crawl.Result) {
	level := slog.LevelDebug
	if result.Outcome == press.OutcomeRefused || result.Outcome == press.OutcomeFailed {
		level = slog.LevelWarn
	} else if result.NewArticles > 0 || (result.Rule != "" && task.Kind == press.KindFeed) {
		level = slog.LevelInfo
	}
	p.Logger.Log(context.Background(), level, string(task.Kind)+" "+result.Outcome.Describe(result.Rule),
		"media", task.Outlet.Slug, "url", task.URL, "new_articles", result.NewArticles, "detail", result.Detail)
	if p.Observe != nil {
		p.Observe(task, result)
	}
}

// uncancelled returns a context for storing what was read, which a shutdown must not interrupt.
func uncancelled(ctx context.Context) context.Context { return context.WithoutCancel(ctx) }
