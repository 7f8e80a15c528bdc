package pass_test

import (
	"context"
	"testing"

	"github.com/riverqueue/river/riverdriver/riverdatabasesql"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/testkit/expect"
	"github.com/kiosque/kiosque/internal/worker"
)

// server is a worker that serves the queue in the background.
type server struct {
	stop    context.CancelFunc
	stopped chan struct{}
	polls   chan crawl.Result
}

func (p paper) serve() server {
	ctx, stop := context.WithCancel(p.T.Context())
	s := server{stop: stop, stopped: make(chan struct{}), polls: make(chan crawl.Result, 16)}
	config := p.Twin().Worker.Config
	config.Observe = func(task crawl.Task, result crawl.Result) {
		if task.Kind == press.KindFeed {
			s.polls <- result
		}
	}
	w := worker.New(config)
	go func() {
		defer close(s.stopped)
		if err := w.Serve(ctx, riverdatabasesql.NewWithPgxListener(p.DB.Bun().DB, p.DB.Pool())); err != nil {
			p.T.Errorf("Serve: %v", err)
		}
	}()
	p.T.Cleanup(func() { <-s.stopped })
	return s
}

func TestServePollsWhenDueAndServesARefresh(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	p.publish(p.complete("pont"))
	s := p.serve()
	expect.Equal(t, "new articles at first", await(t, "the first poll", s.polls).NewArticles, 1)
	p.Advance(pollGap)
	expect.Equal(t, "second poll", await(t, "the second poll", s.polls).Outcome, press.OutcomeUnchanged)

	p.publish(p.complete("pont"), p.complete("port"))
	outlet, err := store.Outlet(t.Context(), p.Store, slug)
	p.Must(err)
	ids, err := p.Editor.Refresh(t.Context(), []press.Outlet{outlet}, press.PartFeeds, "")
	p.Must(err)
	expect.Equal(t, "new articles on refresh", await(t, "the refresh", s.polls).NewArticles, 1)
	refreshes, err := store.Refreshes(t.Context(), p.Store, ids)
	p.Must(err)
	expect.Equal(t, "refresh", refreshes[0].State, press.RefreshDone)
	expect.Equal(t, "polls", p.site.Count(feedPath), 3)
}

func TestServeFinishesTheRequestUnderWayAndStartsNoOther(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	arrived, stopping := make(chan struct{}), make(chan struct{})
	p.publish(p.served("pont", during(func() {
		close(arrived)
		select {
		case <-stopping:
		case <-t.Context().Done():
		}
	}, page("pont", nil))), p.bare("port"))
	s := p.serve()
	await(t, "the visit", arrived)
	s.stop()
	close(stopping)
	await(t, "the worker to stop", s.stopped)

	p.wantShown("pont", fromPage("pont"))
	expect.Equal(t, "visits begun after the stop", p.visits("port"), 0)
	var claimed int
	p.Must(p.DB.Pool().QueryRow(t.Context(), `SELECT count(*) FROM sites WHERE claimed_until > now()`).Scan(&claimed))
	expect.Equal(t, "sites left claimed", claimed, 0)

	p.Run()
	p.wantShown("port", fromPage("port"))
	expect.Equal(t, "polls", p.site.Count(feedPath), 1)
}

func TestServeStoppedWhileStartingReportsNoError(t *testing.T) {
	t.Parallel()
	s := newPaper(t).serve()
	s.stop()
	await(t, "the worker to stop", s.stopped)
}
