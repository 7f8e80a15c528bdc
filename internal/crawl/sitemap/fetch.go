package sitemap

import (
	"context"
	"fmt"
	"io"
	"net/http"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/text"
)

// Client sends a request. In production it is the gate.
type Client interface {
	Do(*http.Request) (*http.Response, error)
}

// Result is a successful answer.
type Result struct {
	Sitemap
	NotModified bool
	Validators  crawl.Validators // to give to the next Fetch
}

// Fetch asks once for a sitemap, conditionally if validators are known. It returns the client's errors wrapped.
func Fetch(ctx context.Context, client Client, address string, known crawl.Validators) (Result, error) {
	result, err := fetch(ctx, client, address, known)
	if err != nil {
		return Result{}, fmt.Errorf("read %s: %w", address, err)
	}
	return result, nil
}

func fetch(ctx context.Context, client Client, address string, known crawl.Validators) (Result, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return Result{}, err
	}
	// Some servers refuse a request that does not name text/html, even for a sitemap.
	req.Header.Set("Accept", "application/xml, text/xml, application/gzip;q=0.9, text/html;q=0.2, */*;q=0.5")
	for name, value := range map[string]string{"If-None-Match": known.ETag, "If-Modified-Since": known.LastModified} {
		if value != "" {
			req.Header.Set(name, value)
		}
	}
	resp, err := client.Do(req)
	if err != nil {
		return Result{}, err
	}
	var body []byte
	if resp.StatusCode == http.StatusOK {
		body, err = io.ReadAll(io.LimitReader(resp.Body, MaxBytes+1))
	}
	_ = resp.Body.Close() // before parsing, since the client holds the site's turn until then
	switch {
	case err != nil:
		return Result{}, err
	case resp.StatusCode == http.StatusNotModified && known != crawl.Validators{}:
		return Result{NotModified: true, Validators: known}, nil
	case resp.StatusCode != http.StatusOK:
		return Result{}, fmt.Errorf("the server answered %d", resp.StatusCode)
	}
	result := Result{Validators: crawl.Validators{ETag: validator(resp, "ETag"), LastModified: validator(resp, "Last-Modified")}}
	result.Sitemap, err = Parse(body, resp.Request.URL)
	return result, err
}

// validator drops a value that could not be stored as text or sent back.
func validator(resp *http.Response, header string) string {
	if value := resp.Header.Get(header); len(value) <= 1024 && text.Clean(value) == value {
		return value
	}
	return ""
}
