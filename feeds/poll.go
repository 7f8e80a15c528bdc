package feeds

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Client sends requests. Identity, pace, timeouts and redirects are its business.
type Client interface {
	Do(*http.Request) (*http.Response, error)
}

// Validators are what a server gave to recognise a version of its feed, exactly
// as received. Either may be empty.
type Validators struct {
	ETag         string
	LastModified string
}

// Result is the outcome of a successful poll.
type Result struct {
	Feed        *Feed // nil when NotModified
	NotModified bool
	Validators  Validators // to give to the next poll
}

// StatusError reports an answer other than 200, or than 304 to a conditional request.
type StatusError struct {
	Code int
}

func (e *StatusError) Error() string {
	return strings.TrimSpace(fmt.Sprintf("the server answered %d %s", e.Code, http.StatusText(e.Code)))
}

// Some servers refuse a request that does not name text/html, even for a feed.
const accept = "application/rss+xml, application/atom+xml, application/feed+json, " +
	"application/rdf+xml;q=0.9, application/xml;q=0.9, text/xml;q=0.9, text/html;q=0.2, */*;q=0.5"

// Poll asks once for the feed at address, conditionally if validators are known.
// Items with a fingerprint in skip keep their place in the feed, but are not read.
// It returns the client's errors wrapped, a *[StatusError], or those of [Parse].
func Poll(ctx context.Context, client Client, address string, known Validators, skip ...Fingerprint) (Result, error) {
	known = known.usable()
	req, err := newRequest(ctx, address, known)
	if err != nil {
		return Result{}, err
	}
	resp, err := client.Do(req)
	if err != nil {
		return Result{}, fmt.Errorf("request feed: %w", err)
	}
	var body []byte
	if resp.StatusCode == http.StatusOK {
		body, err = readBody(resp.Body)
	}
	_ = resp.Body.Close() // Before parsing: the client may hold the site's turn until then.
	if err != nil {
		return Result{}, err
	}

	received := Validators{ETag: resp.Header.Get("ETag"), LastModified: resp.Header.Get("Last-Modified")}.usable()
	switch {
	case resp.StatusCode == http.StatusNotModified && known != (Validators{}):
		return Result{NotModified: true, Validators: Validators{
			ETag:         cmp.Or(received.ETag, known.ETag),
			LastModified: cmp.Or(received.LastModified, known.LastModified),
		}}, nil
	case resp.StatusCode == http.StatusOK:
		feed, err := skipping(skip).parse(body, cmp.Or(resp.Request, req).URL, resp.Header.Get("Content-Type"))
		if err != nil {
			return Result{}, err
		}
		return Result{Feed: feed, Validators: received}, nil
	default:
		return Result{}, &StatusError{Code: resp.StatusCode}
	}
}

func newRequest(ctx context.Context, address string, known Validators) (*http.Request, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, fmt.Errorf("request feed: %w", err)
	}
	req.Header.Set("Accept", accept)
	if known.ETag != "" {
		req.Header.Set("If-None-Match", known.ETag)
	}
	if known.LastModified != "" {
		req.Header.Set("If-Modified-Since", known.LastModified)
	}
	return req, nil
}

// usable drops what could not be stored as text or sent back in a header.
func (v Validators) usable() Validators {
	const maxValidatorBytes = 1024
	keep := func(value string) string {
		if len(value) > maxValidatorBytes || !utf8.ValidString(value) || strings.ContainsFunc(value, unicode.IsControl) {
			return ""
		}
		return value
	}
	return Validators{ETag: keep(v.ETag), LastModified: keep(v.LastModified)}
}
