// Package rig assembles the real pipeline for a test: its own PostgreSQL database, the gate and
// a worker, on a clock that the test can move.
package rig

import (
	"log/slog"
	"net/url"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/kiosque/kiosque/db"
	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/crawl/gate"
	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/carddb"
	"github.com/kiosque/kiosque/internal/store/pg"
	"github.com/kiosque/kiosque/internal/testkit/dbtest"
	"github.com/kiosque/kiosque/internal/worker"
)

// Author signs the rig's edits.
const Author = "desk"

// Rig is one process's worth of Kiosque. Its methods fail the test on any error.
type Rig struct {
	T       testing.TB
	DB      *db.DB
	Store   *pg.DB
	Gate    *gate.Gate
	Worker  *worker.Worker
	Editors editor.Team
	Editor  editor.Editor // signs as Author

	ahead *atomic.Int64
}

// Option changes the settings, which are the defaults but for a spacing of 1 ms and loopback allowed.
type Option func(*gate.Config)

// Via sends every request through a proxy of invented sites.
func Via(proxy *fakepress.Proxy) Option {
	return func(config *gate.Config) { config.Proxy, _ = url.Parse(proxy.URL()) }
}

// New returns a rig over an empty database.
func New(t testing.TB, options ...Option) *Rig {
	t.Helper()
	return (&Rig{T: t, DB: dbtest.Open(t), ahead: new(atomic.Int64)}).Twin(options...)
}

// Twin returns a rig that shares only the database and the clock, as another process would.
func (r *Rig) Twin(options ...Option) *Rig {
	r.T.Helper()
	twin := &Rig{T: r.T, DB: r.DB, ahead: r.ahead}
	logger := slog.New(slog.NewTextHandler(r.T.Output(), nil))
	config := gate.Config{Conduct: press.DefaultConduct(), AllowPrivate: true, Now: r.Now, Logger: logger}
	config.Conduct.Contact, config.Conduct.Spacing = "bot@example.org", time.Millisecond
	for _, option := range options {
		option(&config)
	}
	twin.Store = pg.New(r.DB.Bun(), config.Conduct, r.Now)
	var err error
	twin.Gate, err = gate.New(config, store.NewLedger(twin.Store))
	r.Must(err)
	twin.Worker = worker.New(worker.Config{Store: twin.Store, Gate: twin.Gate, Logger: logger})
	twin.Editors = editor.NewTeam(twin.Store)
	twin.Editor = twin.Editors.As(Author)
	return twin
}

// Sync reads an official source now.
func (r *Rig) Sync(name press.SourceName) registers.SourceRun {
	r.T.Helper()
	runs, err := r.Worker.Sync(r.T.Context(), []press.SourceName{name})
	r.Must(err)
	return runs[0]
}

// Must fails the test if err is not nil.
func (r *Rig) Must(err error) {
	r.T.Helper()
	if err != nil {
		r.T.Fatal(err)
	}
}

// Now is the rig's clock. It runs, and Advance makes it jump. Spacing and claims stay on the database's.
func (r *Rig) Now() time.Time { return time.Now().Add(time.Duration(r.ahead.Load())) }

// Advance lets time pass, as housekeeping would have seen it do.
func (r *Rig) Advance(d time.Duration) {
	r.SetClock(d)
	if _, err := r.DB.Pool().Exec(r.T.Context(), `INSERT INTO clock_readings VALUES ($1, 0) ON CONFLICT DO NOTHING`, r.Now()); err != nil {
		r.T.Error(err)
	}
}

// SetClock moves the clock forward or back, while no time passes.
func (r *Rig) SetClock(by time.Duration) { r.ahead.Add(int64(by)) }

// Site starts an empty site on its own loopback address.
func (r *Rig) Site() *fakepress.Site {
	r.T.Helper()
	site, err := fakepress.Listen()
	r.Must(err)
	r.T.Cleanup(site.Close)
	return site
}

// Add adds an outlet, and sends no request.
func (r *Rig) Add(slug, siteURL string, feeds ...string) press.Outlet {
	r.T.Helper()
	draft := press.Draft{Slug: slug, Name: slug, SiteURL: siteURL, Named: true}
	for _, feed := range feeds {
		draft.Feeds = append(draft.Feeds, press.FeedDraft{URL: feed})
	}
	added, err := r.Editor.Add(r.T.Context(), draft)
	r.Must(err)
	return added.Outlet
}

// Run does all the work that is due, like the run command.
func (r *Rig) Run() {
	r.T.Helper()
	r.Must(r.Worker.Prepare(r.T.Context()))
	r.Must(r.Worker.Drain(r.T.Context(), crawl.Selection{}))
	r.Must(r.Worker.GroupStories(r.T.Context()))
}

// Refresh reads a part of an outlet now, and nothing else.
func (r *Rig) Refresh(slug string, part press.Part) press.Refresh {
	r.T.Helper()
	ctx := r.T.Context()
	outlet, err := store.Outlet(ctx, r.Store, slug)
	r.Must(err)
	ids, err := r.Editor.Refresh(ctx, []press.Outlet{outlet}, part, "")
	r.Must(err)
	r.Must(r.Worker.Drain(ctx, crawl.Selection{Outlets: []int64{outlet.ID}, Urgent: true}))
	refreshes, err := store.Refreshes(ctx, r.Store, ids)
	r.Must(err)
	return refreshes[0]
}

// Card returns an outlet's card.
func (r *Rig) Card(slug string) press.Card {
	r.T.Helper()
	card, err := carddb.Card(r.T.Context(), r.Store, slug)
	r.Must(err)
	return card
}

// Articles returns an outlet's articles, newest first.
func (r *Rig) Articles(slug string) []press.Article {
	r.T.Helper()
	articles, err := store.Articles(r.T.Context(), r.Store, store.ArticleQuery{Outlets: []int64{r.Card(slug).ID}})
	r.Must(err)
	return articles
}

// Article returns the outlet's article with a title.
func (r *Rig) Article(slug, title string) press.Article {
	r.T.Helper()
	articles := r.Articles(slug)
	i := slices.IndexFunc(articles, func(a press.Article) bool { return a.Title == title })
	if i < 0 {
		r.T.Fatalf("%s has no article titled %q among its %d", slug, title, len(articles))
	}
	return articles[i]
}
