// Package registers holds what the clients of official sources share. Each source has its own
// package below this one, which turns its answers into press's nouns and knows no database.
package registers

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
)

// Client sends a request. In production it is the gate, which keeps the pace, follows redirects,
// and turns refusals, 429 and 5xx into errors. Its errors must be wrapped, not replaced.
type Client interface {
	Do(*http.Request) (*http.Response, error)
}

var (
	// ErrCredentials says that a key or a token was not accepted. The message never holds it.
	ErrCredentials = errors.New("the credentials were not accepted")
	// ErrFormat says that an answer is not what the source is known to send.
	ErrFormat = errors.New("the answer is not in the known format")
)

// StatusError is an answer with a status that the source's client has no meaning for.
type StatusError struct{ Code int }

func (e *StatusError) Error() string {
	return fmt.Sprintf("HTTP %d %s", e.Code, http.StatusText(e.Code))
}

// Answer is a response, read whole.
type Answer struct {
	Status int
	Header http.Header
	URL    string // where the request ended
	Body   []byte
}

// Send reads the answer to a request, whatever its status, up to limit bytes.
func Send(client Client, req *http.Request, limit int64) (Answer, error) {
	resp, err := client.Do(req)
	if err != nil {
		return Answer{}, err
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(io.LimitReader(resp.Body, limit+1))
	if err != nil {
		return Answer{}, fmt.Errorf("the download was cut off: %w", err)
	}
	if int64(len(body)) > limit {
		return Answer{}, fmt.Errorf("the answer is larger than the limit of %d MiB", limit>>20)
	}
	return Answer{Status: resp.StatusCode, Header: resp.Header, URL: resp.Request.URL.String(), Body: body}, nil
}

// Get is Send for a plain GET, and returns a *StatusError for anything but 200.
func Get(ctx context.Context, client Client, address string, limit int64) (Answer, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return Answer{}, err
	}
	answer, err := Send(client, req, limit)
	if err == nil && answer.Status != http.StatusOK {
		err = &StatusError{answer.Status}
	}
	return answer, err
}
