package traffic

import (
	"math"
	"time"
)

const (
	// allowance is how far ahead of the clock a client's work may run, so one who
	// asks for one quick thing at a time never uses it up.
	allowance = time.Minute
	// maxRetryAfter bounds a client's debt.
	maxRetryAfter = 30 * time.Second
	// leastCharge is what even the quickest request counts for.
	leastCharge = 10 * time.Millisecond
	// Work beyond slowAfter counts slowWeight more times.
	slowAfter  = time.Second
	slowWeight = 4
	// Work counts once for each request that the client has open, up to maxCrowding times.
	maxCrowding = 10

	// A client is heavy once it has had heavyAfter of work within about workMemory. The first
	// quickWork of each request is left out, so that many quick ones make nobody heavy.
	quickWork  = 50 * time.Millisecond
	heavyAfter = time.Second
	workMemory = time.Minute
)

// account is what one client has asked for lately. The limiter's mutex guards all but turns.
type account struct {
	turns   chan struct{} // held by its requests that are at work, or next in a lane
	pending int           // its requests, at work or waiting
	debt    time.Duration // falls by a second each second
	work    time.Duration // decays over workMemory
	asOf    time.Time
}

// age brings the account up to now.
func (a *account) age(now time.Time) {
	elapsed := now.Sub(a.asOf)
	a.debt = max(a.debt-elapsed, 0)
	a.work = time.Duration(float64(a.work) * math.Exp(-elapsed.Seconds()/workMemory.Seconds()))
	a.asOf = now
}

// charge records the work of a pending request that is ending. Waiting costs nothing, since others may have caused it.
func (a *account) charge(worked time.Duration) {
	cost := max(worked*time.Duration(min(a.pending, maxCrowding)), leastCharge) + slowWeight*max(worked-slowAfter, 0)
	a.debt = min(a.debt+cost, allowance+maxRetryAfter)
	a.work += max(worked-quickWork, 0)
}

// isBlank reports whether forgetting the account would change nothing that matters.
func (a *account) isBlank() bool { return a.pending == 0 && a.debt == 0 && a.work < heavyAfter/10 }
