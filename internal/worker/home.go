package worker

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"

	"github.com/kiosque/kiosque/feeds"
	"github.com/kiosque/kiosque/internal/press"
)

const maxPageBytes = 5 << 20

// readHome reads a home page for its links (R4).
func (p *pass) readHome(ctx context.Context, task press.Task) error {
	client := p.client(task)
	home, err := fetchHome(ctx, client, task.URL)
	if err != nil {
		return p.settle(ctx, task, client.Resume(), err, func(result press.Result) error {
			return p.Store.SavePage(lasting(ctx), task, pageState(result), result)
		})
	}
	result := press.Result{Outcome: press.OutcomeRead}
	if err := p.Store.SaveHome(lasting(ctx), task, home, result); err != nil {
		return err
	}
	p.report(task, result)
	return nil
}

func pageState(result press.Result) press.PageState {
	if result.Outcome == press.OutcomeFailed {
		return press.PageFailed
	}
	return press.PageRefused
}

func fetchHome(ctx context.Context, client feeds.Client, address string) (press.Home, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return press.Home{}, err
	}
	resp, err := client.Do(req)
	if err != nil {
		return press.Home{}, err
	}
	defer func() { _ = resp.Body.Close() }()
	if resp.StatusCode != http.StatusOK {
		return press.Home{}, fmt.Errorf("HTTP %d", resp.StatusCode)
	}
	body, err := io.ReadAll(io.LimitReader(resp.Body, maxPageBytes+1))
	if err != nil {
		return press.Home{}, err
	}
	if len(body) > maxPageBytes {
		return press.Home{}, fmt.Errorf("the page is larger than the limit of %d MiB", maxPageBytes>>20)
	}
	contentType := resp.Header.Get("Content-Type")
	if feed, err := feeds.Parse(bytes.NewReader(body), resp.Request.URL, contentType); err == nil {
		return press.Home{Name: feed.Title, Feeds: []press.FeedDraft{{URL: address}}, SiteURL: press.RootOf(address)}, nil
	}
	site, err := feeds.Discover(bytes.NewReader(body), resp.Request.URL, contentType)
	home := press.Home{Name: site.Name}
	for _, link := range site.Feeds {
		home.Feeds = append(home.Feeds, press.FeedDraft{URL: link.URL, Title: link.Title})
	}
	return home, err
}
