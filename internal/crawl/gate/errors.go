package gate

import (
	"errors"
	"fmt"
	"time"

	"github.com/kiosque/kiosque/internal/press"
)

// ErrLedger marks a fault of our own database, which says nothing about the site.
var ErrLedger = errors.New("the gate cannot reach its ledger")

// ErrGone marks a feed that has answered 410 often enough to be retired (X7).
var ErrGone = errors.New("the feed is retired")

// LedgerError marks an error of the database as an ErrLedger, so that it is not blamed on the site. It keeps nil.
func LedgerError(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w: %w", ErrLedger, err)
}

// Stop is a rule at work: it withheld the request or, if Sent, the site's answer invoked it.
type Stop struct {
	Rule   press.Rule
	Reason string
	Sent   bool
	// Until is when asking again may succeed, or zero if only a change of rules can tell.
	Until time.Time
	// Site and Scope are set when the rule stops more than this request.
	Site  string
	Scope press.Scope
}

func (s *Stop) Error() string { return fmt.Sprintf("rule %s: %s", s.Rule, s.Reason) }

// Pauses reports whether the rule only says "not now" to all of Site, or to all its pages.
func (s *Stop) Pauses() bool {
	return s.Site != "" && s.Rule != press.RuleRefusal && s.Rule != press.RuleGone
}

// Wait says that the site's turn is too far off to stay for. Nothing went wrong.
type Wait struct {
	Site  string
	Delay time.Duration
}

func (w *Wait) Error() string {
	return fmt.Sprintf("%s may not be asked again for %s", w.Site, w.Delay.Round(time.Second))
}

// Failure is a request that was admitted and came to nothing.
type Failure struct {
	// Transient failures may be retried (P5).
	Transient bool
	Err       error
}

func (f *Failure) Error() string { return f.Err.Error() }
func (f *Failure) Unwrap() error { return f.Err }
