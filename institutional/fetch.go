package institutional

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
)

// MaxBytes is the size of the largest document that Fetch and Parse accept, after decompression.
const MaxBytes = 5 << 20

var (
	// ErrTooLarge means that a document is past MaxBytes, or past another limit that the error names.
	ErrTooLarge = errors.New("the page is too large")
	// ErrUnsupported means that a document is of a type that Parse does not read.
	ErrUnsupported = errors.New("the page is neither HTML, plain text nor PDF")

	errPastMaxBytes = fmt.Errorf("%w: more than %d MiB", ErrTooLarge, MaxBytes>>20)
)

// StatusError is an answer other than 200. Fetch returns it as a pointer.
type StatusError struct{ Code int }

func (e *StatusError) Error() string { return fmt.Sprintf("the server answered %d", e.Code) }

// Client sends requests. Identity, pace, robots.txt and redirects are its business.
type Client interface {
	Do(*http.Request) (*http.Response, error)
}

// Document is a page as it was served.
type Document struct {
	URL         string // after redirects
	ContentType string
	Body        []byte
}

// Fetch sends one GET and returns the answer, whatever its media type.
func Fetch(ctx context.Context, client Client, address string) (Document, error) {
	doc, err := get(ctx, client, address)
	if err != nil {
		return Document{}, fmt.Errorf("fetch %s: %w", address, err)
	}
	return doc, nil
}

func get(ctx context.Context, client Client, address string) (Document, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return Document{}, err
	}
	request.Header.Set("Accept", "text/html, application/xhtml+xml, application/pdf;q=0.9, text/plain;q=0.8")
	response, err := client.Do(request)
	if err != nil {
		return Document{}, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return Document{}, &StatusError{Code: response.StatusCode}
	}
	if response.ContentLength > MaxBytes {
		return Document{}, errPastMaxBytes
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, MaxBytes+1))
	if err != nil {
		return Document{}, err
	}
	if len(body) > MaxBytes {
		return Document{}, errPastMaxBytes
	}
	if response.Request != nil {
		address = response.Request.URL.String()
	}
	return Document{URL: address, ContentType: response.Header.Get("Content-Type"), Body: body}, nil
}
