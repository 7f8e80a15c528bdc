package main

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/kiosque/kiosque/internal/fakepress"
)

const (
	crowdClients = 32
	readers      = 10
	crawledSites = 30
	crawlSpacing = time.Second
	sentRequests = `SELECT count(*) FROM requests WHERE sent`
)

// load is what a crowd asks for in a loop, with no regard for Retry-After.
type load struct {
	name, path         string
	clients, addresses int
}

var loads = []load{
	{name: "No crowd"},
	{"Coverage of -zzz, one address", "/v1/coverage?q=-zzz", crowdClients, 1},
	{"Coverage of -zzz, an address each", "/v1/coverage?q=-zzz", crowdClients, crowdClients},
	{"The comparison page of -zzz, an address each", "/search?q=-zzz&view=compare", crowdClients, crowdClients},
	{"A search for a word in every article, an address each", "/search?q=" + everywhere, crowdClients, crowdClients},
}

// crowd measures the crawler's pace, and what other readers get, while anonymous clients loop on costly queries.
func (b *bench) crowd(ctx context.Context) error {
	address, err := freeAddress(ctx)
	if err != nil {
		return err
	}
	press, err := listen(crawledSites, 0)
	if err != nil {
		return err
	}
	defer press.close()
	kiosque, err := b.newKiosque(ctx, "KIOSQUE_LISTEN="+address, "KIOSQUE_SPACING="+crawlSpacing.String(), "KIOSQUE_PAGES_PER_DAY=100000")
	if err != nil {
		return err
	}
	defer kiosque.close()
	newest := time.Now().Add(-7 * 24 * time.Hour) // too old to be grouped into stories meanwhile
	if err := fillArchive(ctx, kiosque, newest, b.articles); err != nil {
		return err
	}
	// Twice the pages that the crawler could visit, so that it never runs out of work.
	press.name = "Gazette"
	press.publishBare(2 * len(loads) * int((b.span+15*time.Second)/crawlSpacing))
	if err := press.addTo(ctx, kiosque); err != nil {
		return err
	}
	b.row("%d clients, %d articles\tCrawler's requests\tOf its pace\tReaders served\tMedian\tSlowest\tCrowd served\t429\tOther", crowdClients, b.articles)
	var quietPace float64
	for _, l := range loads {
		seen, err := b.underLoad(ctx, kiosque, "http://"+address, l)
		if err != nil {
			return fmt.Errorf("%s: %w", l.name, err)
		}
		if l.clients == 0 {
			quietPace = seen.pace
		}
		b.row("%s\t%.1f a second\t%.0f%%\t%d of %d\t%d ms\t%d ms\t%d\t%d\t%d", l.name, seen.pace, 100*seen.pace/quietPace,
			seen.readerServed, len(seen.waits), seen.waits[len(seen.waits)/2].Milliseconds(), slices.Max(seen.waits).Milliseconds(),
			seen.served.Load(), seen.refused.Load(), seen.other.Load())
	}
	return nil
}

// publishBare gives each feed n items that need a visit, and their pages.
func (s sites) publishBare(n int) {
	for i, site := range s.all {
		items := make([]fakepress.Item, n)
		for j := range items {
			title, description := article(i<<20 + j)
			path := fmt.Sprintf("/actualite/%d.html", j)
			items[j] = fakepress.Item{Title: title, Link: site.URL(path), Published: s.epoch}
			site.Handle(path, fakepress.Page(fakepress.Article{Title: title, Description: description}))
		}
		site.Handle(feedPath, fakepress.Feed("Journal", items...))
	}
}

// observation is what happened under one load.
type observation struct {
	pace                   float64
	readerServed           int
	waits                  []time.Duration // the readers', shortest first
	served, refused, other atomic.Int64    // the crowd's answers
}

// underLoad starts a new server, which therefore knows none of the clients when they arrive.
func (b *bench) underLoad(ctx context.Context, kiosque program, base string, l load) (*observation, error) {
	_, stop, err := kiosque.start(ctx, "serve")
	if err != nil {
		return nil, err
	}
	defer stop()
	if err := (client{base: base}).awaitReady(ctx); err != nil {
		return nil, err
	}
	time.Sleep(8 * crawlSpacing) // for policy files and feeds to give way to visits
	before, err := kiosque.count(ctx, sentRequests)
	if err != nil {
		return nil, err
	}
	seen, started := new(observation), time.Now()
	span, cancel := context.WithTimeout(ctx, b.span)
	defer cancel()
	var crowd sync.WaitGroup
	for i := range l.clients {
		crowd.Go(func() { seen.loop(span, base+l.path, 1+i%l.addresses) })
	}
	paths := []string{"/", "/v1/articles", "/search?q=" + word(100), "/readyz"}
	for i := 0; span.Err() == nil; i++ {
		asked := time.Now()
		if statusOf(ctx, base+paths[i%len(paths)], 200+i%readers) == http.StatusOK {
			seen.readerServed++
		}
		seen.waits = append(seen.waits, time.Since(asked))
		time.Sleep(500 * time.Millisecond)
	}
	after, err := kiosque.count(ctx, sentRequests)
	seen.pace = float64(after-before) / time.Since(started).Seconds()
	crowd.Wait()
	slices.Sort(seen.waits)
	return seen, err
}

func (o *observation) loop(ctx context.Context, address string, host int) {
	for status := statusOf(ctx, address, host); ctx.Err() == nil; status = statusOf(ctx, address, host) {
		switch status {
		case http.StatusOK:
			o.served.Add(1)
		case http.StatusTooManyRequests:
			o.refused.Add(1)
		default:
			o.other.Add(1)
		}
	}
}

// statusOf asks as a proxy would for one host of a range kept for examples. It returns 0 if there is no answer.
func statusOf(ctx context.Context, address string, host int) int {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return 0
	}
	req.Header.Set("X-Forwarded-For", fmt.Sprint("192.0.2.", host))
	resp, err := http.DefaultClient.Do(req) //nolint:forbidigo // This is a reader on loopback, not the bot.
	if err != nil {
		return 0
	}
	defer resp.Body.Close()
	if _, err := io.Copy(io.Discard, resp.Body); err != nil {
		return 0
	}
	return resp.StatusCode
}
