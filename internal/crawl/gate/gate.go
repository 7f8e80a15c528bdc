// Package gate is the only way out to the network. It gives every request the bot's identity,
// keeps the pace across processes, obeys robots.txt, refusals and exclusions, and logs what it
// sent and what it withheld. Its memory is the Ledger: when that cannot be reached, nothing is sent.
package gate

import (
	"context"
	"crypto/tls"
	"log/slog"
	"net/http"
	"net/url"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/press"
)

// Ledger is the gate's memory, shared by every process.
type Ledger interface {
	SiteState(ctx context.Context, attempt crawl.Attempt, limit crawl.DailyCap) (crawl.SiteState, error)
	// Admit takes the site's lease for at most hold, logs the request and records its visit, at
	// once. It reports false if the site moved past turn, or was excluded, since SiteState was read.
	Admit(ctx context.Context, attempt crawl.Attempt, turn int64, hold time.Duration) (crawl.Ticket, bool, error)
	// Cancel undoes an Admit whose request will not be sent.
	Cancel(ctx context.Context, attempt crawl.Attempt, ticket crawl.Ticket) error
	// Release ends the lease, completes the log line and records the answer's holds, at once.
	Release(ctx context.Context, ticket crawl.Ticket, answer crawl.Answer) error
	// AddStrike counts a refusal, or a 410 if gone. Release clears the count when its answer says Served.
	AddStrike(ctx context.Context, asked crawl.Asked, gone bool) (crawl.Strikes, error)
	LogWithheld(ctx context.Context, attempt crawl.Attempt, rule press.Rule, reason string) error

	// PolicyFile returns a file with no State if it was never requested.
	PolicyFile(ctx context.Context, origin string, kind press.Kind) (crawl.PolicyFile, error)
	SavePolicyFile(ctx context.Context, file crawl.PolicyFile, signals []string) error
	RecordSighting(ctx context.Context, sighting crawl.Sighting) error
}

// Config is what a gate needs.
type Config struct {
	Conduct press.Conduct
	// Proxy, if set, carries every request and resolves host names in our place.
	Proxy        *url.URL
	AllowPrivate bool
	// Sign, if set, signs each request just before it is sent (I3).
	Sign func(*http.Request) error
	// TLS replaces the system's roots, for tests.
	TLS    *tls.Config
	Now    func() time.Time
	Logger *slog.Logger
	// ObserveFault, if set, hears of each fault of our own that the gate works around, from many goroutines at once.
	ObserveFault func(error)
}

// Gate admits or withholds requests. It is safe for concurrent use.
type Gate struct {
	conduct press.Conduct
	ledger  Ledger
	network network
	sign    func(*http.Request) error
	budget  *semaphore.Weighted // of byteBudget
	now     func() time.Time
	logger  *slog.Logger

	observeFault  func(error)
	lastAdmission atomic.Int64 // how long the ledger took to grant its last lease
}

// New returns a gate, or an error if the bot's identity is incomplete (I1).
func New(config Config, ledger Ledger) (*Gate, error) {
	if err := config.Conduct.CheckIdentity(); err != nil {
		return nil, err
	}
	return &Gate{
		conduct: config.Conduct,
		ledger:  ledger,
		network: newNetwork(config),
		sign:    config.Sign,
		budget:  semaphore.NewWeighted(byteBudget),
		now:     config.Now,
		logger:  config.Logger,

		observeFault: config.ObserveFault,
	}, nil
}

// Conduct returns the settings that the gate keeps.
func (g *Gate) Conduct() press.Conduct { return g.conduct }

// Now returns the time by the gate's clock.
func (g *Gate) Now() time.Time { return g.now() }

// persist retries a write that a promise depends on, long enough to outlast a restart of
// the database: a refusal that we forgot would be followed by another request.
func persist(ctx context.Context, write func(context.Context) error) error {
	const patience, pause = time.Minute, 200 * time.Millisecond
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), patience)
	defer cancel()
	for {
		err := write(ctx)
		if err == nil || !sleep(ctx, pause) {
			return err
		}
	}
}

// sleep reports false if ctx ended first.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
