package main

import (
	"cmp"
	"context"
	"log/slog"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/registers/profile"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// summary is what a stretch of work came to.
type summary struct {
	FeedsRead      int                   `json:"feeds_read"`
	FeedsUnchanged int                   `json:"feeds_unchanged"`
	NewArticles    int                   `json:"new_articles"`
	Previews       int                   `json:"previews"`
	Pages          int                   `json:"pages"`
	Problems       []trouble             `json:"problems"`
	Sources        []registers.SourceRun `json:"sources"`

	mu    sync.Mutex
	tasks int
}

// trouble is one thing that was refused, withheld or wrong. Previews with the same cause share one.
type trouble struct {
	Media   string        `json:"media"`
	Kind    press.Kind    `json:"kind"`
	URL     string        `json:"url"`
	Outcome press.Outcome `json:"outcome"`
	Rule    press.Text    `json:"rule"`
	Detail  string        `json:"detail"`
	Count   int           `json:"count"`
	NextAt  press.Time    `json:"next_at"`
}

func (s *summary) observe(task crawl.Task, result crawl.Result) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.tasks++
	s.NewArticles += result.NewArticles
	next := trouble{
		Media: task.Outlet.Slug, Kind: task.Kind, URL: task.URL, Outcome: result.Outcome,
		Rule: press.Text(result.Rule), Detail: result.Detail, Count: 1, NextAt: press.Time{Time: result.NextAt},
	}
	switch {
	case result.Outcome == press.OutcomeUnchanged:
		s.FeedsUnchanged++
	case result.Outcome != press.OutcomeRead:
		s.note(next)
	case task.Kind == press.KindFeed, task.Kind == press.KindSitemap:
		s.FeedsRead++
	case task.Kind == press.KindPreview:
		s.Previews++
	case task.Kind != press.KindPolicy:
		s.Pages++
	}
	for _, warning := range result.Warnings {
		next.Detail, next.NextAt = "warning: "+warning, press.Time{}
		s.note(next)
	}
}

func (s *summary) note(next trouble) {
	if next.Kind == press.KindPreview {
		if next.Outcome != press.OutcomeNotSent || !pausing(next.Rule) {
			next.NextAt = press.Time{} // a preview is not tried again
		}
		if i := slices.IndexFunc(s.Problems, func(t trouble) bool {
			return t.Media == next.Media && t.Kind == next.Kind && t.Outcome == next.Outcome && t.Detail == next.Detail
		}); i >= 0 {
			s.Problems[i].Count++
			return
		}
	}
	s.Problems = append(s.Problems, next)
}

func pausing(rule press.Text) bool {
	return slices.Contains([]press.Rule{press.RuleDailyCap, press.RulePause, press.RuleFailures, press.RuleLimitation}, press.Rule(rule))
}

func (s *summary) describe(out *sheet) {
	if s.tasks == 0 && len(s.Sources) == 0 {
		out.line("Nothing was due.")
		return
	}
	out.line("%s read, %d unchanged; %s; %s; %s read.", plural(s.FeedsRead, "feed"), s.FeedsUnchanged,
		plural(s.NewArticles, "new article"), plural(s.Previews, "preview"), plural(s.Pages, "page"))
	s.describeProblems(out)
	if len(s.Sources) > 0 {
		out.heading("Official sources")
		describeRuns(out, s.Sources)
	}
}

func (s *summary) describeProblems(out *sheet) {
	if len(s.Problems) == 0 {
		return
	}
	out.heading("Refusals, failures and warnings")
	out.row("MEDIA", "WHAT", "OUTCOME", "NEXT", "WHY")
	for _, t := range s.Problems {
		what := string(t.Kind) + " " + t.URL
		if t.Count > 1 {
			what = strconv.Itoa(t.Count) + " previews"
		}
		out.row(t.Media, what, t.Outcome.Describe(press.Rule(t.Rule)), minute(t.NextAt), t.Detail)
	}
}

// drainConnections is enough for passes, which never hold one while they wait. Each further one
// costs a command more in starting up and planning statements than it saves.
const drainConnections = pg.FrequentTransactions + 1

// drain works a selection to its end, with a progress bar if a person is watching.
func (a *app) drain(ctx context.Context, selection crawl.Selection) (*summary, error) {
	a.db.Bun().SetMaxOpenConns(drainConnections)
	done := &summary{Problems: []trouble{}}
	w := a.worker(a.logger(slog.LevelError), done.observe)
	if err := w.Prepare(ctx); err != nil {
		return nil, err
	}
	if a.out.interactive() {
		var watching sync.WaitGroup
		defer watching.Wait()
		watchCtx, stop := context.WithCancel(ctx)
		defer stop()
		watching.Go(func() { a.showProgress(watchCtx, selection, done) })
	}
	err := w.Drain(ctx, selection)
	if err == nil {
		err = profile.Update(ctx, a.store)
	}
	slices.SortStableFunc(done.Problems, func(a, b trouble) int { return cmp.Compare(a.Media, b.Media) })
	return done, err
}

func (a *app) showProgress(ctx context.Context, selection crawl.Selection, done *summary) {
	bar := progressbar.NewOptions(1, progressbar.OptionSetWriter(a.out.stderr), progressbar.OptionSetDescription("reading"),
		progressbar.OptionShowCount(), progressbar.OptionSetPredictTime(false))
	// A bar that cannot be drawn is no reason to stop the work.
	defer func() { _ = bar.Clear() }()
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(500 * time.Millisecond):
		}
		done.mu.Lock()
		finished := done.tasks
		done.mu.Unlock()
		if due, err := store.CountDue(ctx, a.store, selection); err == nil && due > 0 {
			bar.ChangeMax(finished + due)
			_ = bar.Set(finished)
		}
	}
}
