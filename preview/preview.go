// Package preview reads the head of a web page, and stops there.
//
// It keeps a title, an image address, a short description, and what the publisher says about their
// use. It never keeps article text. Honouring [Head.TDM] and [Head.Robots] is up to the caller.
package preview

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/kiosque/kiosque/tdmrep"
)

// MaxBytes is the most that is read of a page in search of its head's end.
const MaxBytes = 2 << 20

var (
	// ErrNotHTML means that the media type is not that of a web page.
	ErrNotHTML = errors.New("not an HTML page")
	// ErrTooLarge means that the head had not ended after MaxBytes.
	ErrTooLarge = errors.New("head is larger than 2 MiB")
)

// StatusError is an answer other than 200.
type StatusError struct {
	Code int
}

func (e *StatusError) Error() string {
	return strings.TrimSpace(fmt.Sprintf("HTTP status %d %s", e.Code, http.StatusText(e.Code)))
}

// Client sends requests. It chooses the User-Agent, the timeout and the redirects to follow.
type Client interface {
	Do(*http.Request) (*http.Response, error)
}

// Directive is a meta tag that carries robots directives.
type Directive struct {
	Name    string // "robots" or a bot's name, in lower case
	Content string
}

// Head is what is kept of a page.
type Head struct {
	URL         string        // the page's address, after redirects
	Header      http.Header   // the response's header; nil from Read
	Title       string        // the <title>, else og:title: plain text, at most 500 characters
	Image       string        // og:image, as an absolute http(s) address
	Description string        // og:description, else the meta description: plain text, at most 500 characters
	TDM         tdmrep.Signal // the meta tags alone; see tdmrep.FromHeader for the header
	Robots      []Directive
	License     string // the address of an RSL licence
	// Complete reports that the head's end was seen. Without it, a reservation may have been missed.
	Complete  bool
	BytesRead int64 // taken from the reader, which may be up to 8 KiB past the head
}

// Fetch sends one GET for address, reads the head of the answer and closes it at once.
//
// The error is a [*StatusError] unless the status is 200; otherwise it is as for [Read].
// Whenever there was an answer, the Head has its URL and Header, even with an error.
func Fetch(ctx context.Context, client Client, address string) (Head, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return Head{}, fmt.Errorf("fetch page: %w", err)
	}
	req.Header.Set("Accept", "text/html, application/xhtml+xml;q=0.9")
	resp, err := client.Do(req)
	if err != nil {
		return Head{}, fmt.Errorf("fetch page: %w", err)
	}
	defer func() { _ = resp.Body.Close() }()

	final := req.URL
	if resp.Request != nil {
		final = resp.Request.URL
	}
	if resp.StatusCode != http.StatusOK {
		return Head{URL: final.String(), Header: resp.Header}, fmt.Errorf("fetch page: %w", &StatusError{Code: resp.StatusCode})
	}
	head, err := Read(resp.Body, final, resp.Header.Get("Content-Type"))
	head.Header = resp.Header
	return head, err
}

// Read reads a page from r as far as the end of its head, and never waits for more.
// Relative addresses are resolved against address, and dropped if it is nil.
//
// The charset is that of a byte-order mark, else of contentType, else of a meta tag, else UTF-8.
// An empty contentType is taken for HTML; another media type gives [ErrNotHTML] with nothing read.
//
// On a read error or [ErrTooLarge], what was found so far is returned with the error.
// A document that simply ends inside its head is no error, but is not Complete either.
func Read(r io.Reader, address *url.URL, contentType string) (Head, error) {
	var head Head
	if address != nil {
		head.URL = address.String()
	}
	if mediaType := mediaTypeOf(contentType); !isHTML(mediaType) {
		return head, fmt.Errorf("%w: its media type is %.100q", ErrNotHTML, mediaType)
	}
	source := &meter{r: r}
	stream, decoded := decodeStream(source, contentType)
	markup, err := scanHead(stream)
	tags := parseTags(markup)
	if !decoded {
		tags = decodeTags(tags, markup)
	}
	head.fill(tags, address)
	head.Complete, head.BytesRead = err == nil, source.n
	if err != nil && err != io.EOF { //nolint:errorlint // A wrapped EOF is a failure, not a document's end.
		return head, fmt.Errorf("read head: %w", err)
	}
	return head, nil
}

func mediaTypeOf(contentType string) string {
	mediaType, _, _ := strings.Cut(contentType, ";")
	return strings.ToLower(strings.TrimSpace(mediaType))
}

func isHTML(mediaType string) bool {
	return mediaType == "text/html" || mediaType == "application/xhtml+xml" || mediaType == ""
}
