package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/kiosque/kiosque/db"
	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/crawl/gate"
	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/pg"
	"github.com/kiosque/kiosque/internal/web"
	"github.com/kiosque/kiosque/internal/worker"
)

// replay serves a real week as feeds, arrival by arrival, and saves each evening's pages for reading.
func (b *bench) replay(ctx context.Context) (err error) {
	corpus := os.Getenv("KIOSQUE_CORPUS")
	if corpus == "" {
		b.row("Replay\tnot run: KIOSQUE_CORPUS is not set")
		return nil
	}
	week, err := readWeek(filepath.Join(corpus, "weeks"), b.week)
	if err != nil {
		return err
	}
	folder := b.pages
	if folder == "" {
		if folder, err = os.MkdirTemp("", "kiosque-replay-"); err != nil {
			return err
		}
	}
	proxy, err := fakepress.ListenProxy()
	if err != nil {
		return err
	}
	defer proxy.Close()
	database, err := db.Open(ctx, db.Config{DataDir: filepath.Join(b.dir, "replay")})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, database.Close()) }()
	room, err := openNewsroom(database, proxy)
	if err != nil {
		return err
	}
	b.row("Replay, saved in %s\tArticles\tReading\tGrouping\tPages saved\tSlowest page", folder)
	return b.replayDays(ctx, week, room, folder)
}

func (b *bench) replayDays(ctx context.Context, week []arrival, room *newsroom, folder string) error {
	var today workload
	for i, arrival := range week {
		if err := room.receive(ctx, arrival, &today); err != nil {
			return fmt.Errorf("at %s: %w", arrival.at, err)
		}
		if i+1 < len(week) && week[i+1].day() == arrival.day() {
			continue
		}
		saved, err := saveEdition(ctx, room.pages, filepath.Join(folder, arrival.day()))
		if err != nil {
			return err
		}
		b.row("%s\t%d of %d\t%.1f s\t%.1f s\t%d\t%d ms", arrival.day(), today.stored, today.served,
			today.reading.Seconds(), today.grouping.Seconds(), saved.pages, saved.slowest.Milliseconds())
		today = workload{}
	}
	return nil
}

// workload is what a day brought, and how long it took. A line that repeats an article is served but not stored.
type workload struct {
	served, stored    int
	reading, grouping time.Duration
}

// newsroom is Kiosque assembled in this process, because a replay must set its clock.
type newsroom struct {
	ahead  atomic.Int64
	store  *pg.DB
	worker *worker.Worker
	editor editor.Editor
	pages  *http.ServeMux
	proxy  *fakepress.Proxy
	feeds  map[string][]fakepress.Item // by outlet, newest first
}

func openNewsroom(database *db.DB, proxy *fakepress.Proxy) (*newsroom, error) {
	room := &newsroom{proxy: proxy, pages: http.NewServeMux(), feeds: map[string][]fakepress.Item{}}
	now := func() time.Time { return time.Now().Add(time.Duration(room.ahead.Load())) }
	logger := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelError}))
	conduct := press.DefaultConduct()
	conduct.Contact, conduct.Spacing = "bench@example.org", time.Millisecond
	address, err := url.Parse(proxy.URL())
	if err != nil {
		return nil, err
	}
	room.store = pg.New(database.Bun(), conduct, now)
	crawler, err := gate.New(gate.Config{Conduct: conduct, Proxy: address, Now: now, Logger: logger}, store.NewLedger(room.store))
	if err != nil {
		return nil, err
	}
	room.worker = worker.New(worker.Config{Store: room.store, Gate: crawler, Logger: logger})
	room.editor = editor.NewTeam(room.store).As("bench")
	web.Mount(room.pages, web.Config{Store: room.store, Conduct: conduct, Logger: logger})
	return room, nil
}

// receive moves the clock to an arrival, adds its articles to their feeds, and has them read and grouped.
func (room *newsroom) receive(ctx context.Context, arrival arrival, today *workload) error {
	room.ahead.Store(int64(time.Until(arrival.at)))
	for outlet, items := range arrival.items {
		if err := room.publish(ctx, outlet, items); err != nil {
			return err
		}
		today.served += len(items)
	}
	started := time.Now()
	if err := room.readFeeds(ctx); err != nil {
		return err
	}
	read := time.Now()
	if err := room.worker.GroupStories(ctx); err != nil {
		return err
	}
	today.reading, today.grouping = today.reading+read.Sub(started), today.grouping+time.Since(read)
	stored, err := store.CountArticles(ctx, room.store, store.ArticleQuery{Since: arrival.at})
	if today.stored += stored.Count; stored.Count == 0 {
		return cmp.Or(err, errors.New("no article was stored"))
	}
	return nil
}

func (room *newsroom) publish(ctx context.Context, outlet string, items []fakepress.Item) error {
	const olderItems = 20
	site := room.proxy.Site(inventedHost(outlet))
	older, followed := room.feeds[outlet]
	room.feeds[outlet] = append(items, older[:min(len(older), olderItems)]...)
	site.Handle(feedPath, fakepress.Feed(outlet, room.feeds[outlet]...))
	if followed {
		return nil
	}
	_, err := room.editor.Add(ctx, press.Draft{Name: outlet, Named: true, SiteURL: site.URL("/"), Feeds: []press.FeedDraft{{URL: site.URL(feedPath)}}})
	return err
}

func (room *newsroom) readFeeds(ctx context.Context) error {
	outlets, err := store.Outlets(ctx, room.store)
	if err != nil {
		return err
	}
	if _, err := room.editor.Refresh(ctx, outlets, press.PartFeeds, ""); err != nil {
		return err
	}
	// A week has no pages to preview. The policy files say that descriptions may be mined.
	return room.worker.Drain(ctx, crawl.Selection{Urgent: true, Also: []press.Kind{press.KindPolicy}})
}
