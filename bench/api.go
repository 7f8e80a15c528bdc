package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"net/url"
	"slices"
	"time"
)

const samples = 300

// api times reads of a large archive, one at a time, through HTTP.
func (b *bench) api(ctx context.Context) error {
	address, err := freeAddress(ctx)
	if err != nil {
		return err
	}
	kiosque, err := b.newKiosque(ctx, "KIOSQUE_LISTEN="+address)
	if err != nil {
		return err
	}
	defer kiosque.close()
	newest := time.Now().Add(-7 * 24 * time.Hour) // too old to be grouped into stories meanwhile
	if err := fillArchive(ctx, kiosque, newest, b.articles); err != nil {
		return err
	}
	_, stop, err := kiosque.start(ctx, "serve")
	if err != nil {
		return err
	}
	defer stop()
	c := client{base: "http://" + address, random: rand.New(rand.NewPCG(3, 4)), newest: newest, articles: b.articles}
	if err := c.awaitReady(ctx); err != nil {
		return err
	}
	b.row("API, %d outlets and %d articles\tMedian\t95th percentile", archiveOutlets, b.articles)
	for _, read := range c.reads(ctx) {
		times, err := c.time(ctx, read.path)
		if err != nil {
			return fmt.Errorf("%s: %w", read.name, err)
		}
		b.row("%s\t%.1f ms\t%.1f ms", read.name, 1000*times[samples/2].Seconds(), 1000*times[samples*95/100].Seconds())
	}
	return nil
}

func freeAddress(ctx context.Context) (string, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return listener.Addr().String(), listener.Close()
}

type client struct {
	base     string
	random   *rand.Rand
	newest   time.Time
	articles int
}

// read is a kind of request. path draws one.
type read struct {
	name string
	path func() (string, error)
}

func (c client) reads(ctx context.Context) []read {
	outlet := func(among int) string { return fmt.Sprint("journal-", c.random.IntN(among)) }
	ranked := func(from, to int) string { return url.QueryEscape(word(from + c.random.IntN(to-from))) }
	search := func(query string) (string, error) { return "/v1/articles?q=" + query, nil }
	return []read{
		{"A card", func() (string, error) { return "/v1/media/" + outlet(archiveOutlets), nil }},
		{"A card of the ten largest outlets", func() (string, error) { return "/v1/media/" + outlet(10), nil }},
		{"50 articles, at any depth", func() (string, error) { return c.deepPage(ctx, "") }},
		{"50 of an outlet's, at any depth", func() (string, error) { return c.deepPage(ctx, "&media="+outlet(archiveOutlets)) }},
		{"Search, a common word", func() (string, error) { return search(ranked(0, 50)) }},
		{"Search, a middling word", func() (string, error) { return search(ranked(50, 3000)) }},
		{"Search, a rare word", func() (string, error) { return search(ranked(3000, vocabulary)) }},
		{"Search, two common words", func() (string, error) { return search(ranked(0, 200) + "+" + ranked(0, 200)) }},
		{"Search, an inflected word", func() (string, error) { return search(url.QueryEscape(verb(c.random.IntN(vocabulary/10)) + "ées")) }},
		{"Search, a phrase", func() (string, error) { return search("%22" + ranked(0, 200) + "+" + ranked(0, 3000) + "%22") }},
		{"Search, a phrase with a small word", func() (string, error) {
			return search("%22" + ranked(0, 3000) + "+de+" + ranked(0, 200) + "%22")
		}},
		{"Search, only small words", func() (string, error) { return search("de+la") }},
		{"Search, only an exclusion", func() (string, error) { return search("-" + ranked(0, 50)) }},
		{"Search, a common word in one outlet", func() (string, error) { return search(ranked(0, 50) + "&media=" + outlet(archiveOutlets)) }},
	}
}

// deepPage returns the address of a page whose cursor points anywhere in the archive.
func (c client) deepPage(ctx context.Context, filter string) (string, error) {
	until := c.newest.Add(-time.Duration(c.random.IntN(c.articles)) * archiveStep).UTC().Format(time.RFC3339)
	body, err := c.get(ctx, "/v1/articles?limit=1&until="+until+filter)
	if err != nil {
		return "", err
	}
	var page struct {
		NextCursor string `json:"next_cursor"`
	}
	err = json.Unmarshal(body, &page)
	return "/v1/articles?cursor=" + page.NextCursor + filter, err
}

// time returns how long each sample took, shortest first.
func (c client) time(ctx context.Context, draw func() (string, error)) ([]time.Duration, error) {
	times := make([]time.Duration, samples)
	for i := range times {
		path, err := draw()
		if err != nil {
			return nil, err
		}
		started := time.Now()
		if _, err := c.get(ctx, path); err != nil {
			return nil, err
		}
		times[i] = time.Since(started)
	}
	slices.Sort(times)
	return times, nil
}

func (c client) awaitReady(ctx context.Context) (err error) {
	for range 300 {
		if _, err = c.get(ctx, "/readyz"); err == nil {
			return nil
		}
		time.Sleep(100 * time.Millisecond)
	}
	return err
}

func (c client) get(ctx context.Context, path string) ([]byte, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, c.base+path, nil)
	if err != nil {
		return nil, err
	}
	resp, err := http.DefaultClient.Do(req) //nolint:forbidigo // This is a consumer of the API on loopback, not the bot.
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	if resp.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("GET %s: %s: %s", path, resp.Status, body)
	}
	return body, err
}
