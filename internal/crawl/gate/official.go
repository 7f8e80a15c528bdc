package gate

import (
	"errors"
	"net/http"
	"time"

	"github.com/kiosque/kiosque/internal/press"
)

// SourceClient fetches any number of documents from an official source, one after the other.
// Unlike a Client it stays for its turn, however long, since a sync has nothing else to do.
type SourceClient struct {
	pass    *Pass
	purpose Purpose
}

// SourceClient returns the client to hand to an official source's reader.
func (p *Pass) SourceClient(purpose Purpose) SourceClient { return SourceClient{p, purpose} }

// A sync sits out a short pause (P4) and repeats its request. After a longer one, or too many, it
// ends, and its schedule takes it up again.
const (
	maxSourcePause  = 2 * time.Minute
	maxSourcePauses = 3
)

// Do sends a request under the rules.
func (s SourceClient) Do(req *http.Request) (*http.Response, error) {
	for pauses := 0; ; pauses++ {
		resp, err := s.doInTurn(req)
		stop, ok := errors.AsType[*Stop](err)
		if !ok || stop.Rule != press.RulePause || pauses == maxSourcePauses {
			return resp, err
		}
		pause := stop.Until.Sub(s.pass.gate.now())
		if pause > maxSourcePause || !sleep(req.Context(), pause) {
			return nil, err
		}
		if req.GetBody != nil {
			req = req.Clone(req.Context())
			if req.Body, err = req.GetBody(); err != nil {
				return nil, err
			}
		}
	}
}

func (s SourceClient) doInTurn(req *http.Request) (*http.Response, error) {
	purpose := s.purpose
	for {
		client := s.pass.Client(purpose)
		resp, err := client.Do(req)
		wait, ok := errors.AsType[*Wait](err)
		if !ok {
			return resp, err
		}
		if !sleep(req.Context(), wait.Delay) || req.Context().Err() != nil {
			return nil, req.Context().Err()
		}
		purpose.Trail = client.Resume()
	}
}

// timeout returns the time allowed for one of the client's requests (P3).
func (c *Client) timeout() time.Duration {
	if c.purpose.Bulk {
		return max(press.BulkTimeout, c.pass.gate.conduct.Timeout)
	}
	return c.pass.gate.conduct.Timeout
}
