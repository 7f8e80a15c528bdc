package traffic

import (
	"context"
	"maps"
	"math"
	"net/http"
	"net/netip"
	"runtime"
	"strconv"
	"sync"
	"time"
)

const (
	// TimeLimit is how long a request may work once it has its turn.
	TimeLimit = 10 * time.Second
	// MaxAtWork is the most requests that a Limiter lets work at once.
	MaxAtWork = lightTurns + 2*maxNarrowTurns

	lightTurns     = 3
	maxNarrowTurns = 2
	clientTurns    = 2
	maxPending     = 100
	// patience is how long a request waits for its turn.
	patience = 15 * time.Second
	// refusalDelay slows a client that ignores Retry-After, whose refusals would otherwise fill a core.
	refusalDelay = time.Second
)

// Limiter shares the server's time among anonymous clients. Sweeping requests take turns in a narrow
// lane, and so do, in another, the clients that have had much time lately. That leaves the light lane
// to everybody else, and cores to the crawler. A nil Limiter admits everything.
type Limiter struct {
	proxies                Proxies
	light, heavy, sweeping *lane

	mu       sync.Mutex
	accounts map[netip.Prefix]*account
	sweptAt  time.Time
}

// NewLimiter returns a limiter for a server behind some proxies.
func NewLimiter(proxies Proxies) *Limiter {
	narrowTurns := min(max(runtime.GOMAXPROCS(0)/2, 1), maxNarrowTurns)
	return &Limiter{
		proxies: proxies, accounts: map[netip.Prefix]*account{},
		light: &lane{free: lightTurns}, heavy: &lane{free: narrowTurns}, sweeping: &lane{free: narrowTurns},
	}
}

// Scope is how much of the archive a request may read.
type Scope int

const (
	// Bounded is the scope of a page of results, a card or a story.
	Bounded Scope = iota
	// Sweeping is that of a request that adds up all that a search finds, which may take seconds.
	Sweeping
)

// Refusal is the answer to a request that gets no turn.
type Refusal struct {
	// Status is 429 if the client has asked for too much, and 503 if others have.
	Status int
	Wait   time.Duration
}

// RetryAfter returns the value of that header.
func (r *Refusal) RetryAfter() string { return strconv.Itoa(max(int(math.Ceil(r.Wait.Seconds())), 1)) }

// Admit waits for a request's turn. Unless it is refused, the request then works under ctx, which
// ends at TimeLimit, and calls done. Calling done again does nothing.
func (l *Limiter) Admit(r *http.Request, scope Scope) (ctx context.Context, done func(), refusal *Refusal) {
	if l == nil {
		return r.Context(), func() {}, nil
	}
	client, refusal := l.enter(l.proxies.ClientOf(r))
	if refusal != nil {
		select {
		case <-time.After(refusalDelay):
		case <-r.Context().Done():
		}
		return nil, nil, refusal
	}
	lane, refusal := l.awaitTurn(r.Context(), client, scope)
	started := time.Now()
	if refusal != nil {
		l.leave(client, 0)
		return nil, nil, refusal
	}
	ctx, cancel := context.WithTimeout(r.Context(), TimeLimit)
	return ctx, sync.OnceFunc(func() {
		cancel()
		l.leave(client, time.Since(started))
		lane.leave()
		<-client.turns
	}), nil
}

// enter counts a request as pending, unless its client is over a limit.
func (l *Limiter) enter(address netip.Prefix) (*account, *Refusal) {
	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	if now.Sub(l.sweptAt) > workMemory {
		l.sweptAt = now
		maps.DeleteFunc(l.accounts, func(_ netip.Prefix, a *account) bool { a.age(now); return a.isBlank() })
	}
	client := l.accounts[address]
	if client == nil {
		client = &account{turns: make(chan struct{}, clientTurns), asOf: now}
		l.accounts[address] = client
	}
	if client.age(now); client.debt > allowance || client.pending >= maxPending {
		return nil, &Refusal{http.StatusTooManyRequests, client.debt - allowance}
	}
	client.pending++
	return client, nil
}

func (l *Limiter) leave(client *account, worked time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	client.age(time.Now())
	client.charge(worked)
	client.pending--
}

// awaitTurn takes one of the client's turns, then one in a lane, which it returns.
func (l *Limiter) awaitTurn(ctx context.Context, client *account, scope Scope) (*lane, *Refusal) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	select {
	case client.turns <- struct{}{}:
	case <-ctx.Done():
		return nil, &Refusal{http.StatusTooManyRequests, patience}
	}
	lane, status, work := l.light, http.StatusServiceUnavailable, l.workOf(client)
	if work >= heavyAfter {
		lane, status = l.heavy, http.StatusTooManyRequests
	}
	if scope == Sweeping {
		lane = l.sweeping
	}
	if !lane.enter(ctx, work) {
		<-client.turns
		return nil, &Refusal{status, patience}
	}
	return lane, nil
}

func (l *Limiter) workOf(client *account) time.Duration {
	l.mu.Lock()
	defer l.mu.Unlock()
	return client.work
}
