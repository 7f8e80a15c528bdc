package crawl

import (
	"time"

	"github.com/kiosque/kiosque/internal/press"
)

// Limit is a limitation that bears on an attempt, with the state of the requests already counted against it.
type Limit struct {
	press.PlacedLimitation
	// Idle is the time since the publisher's last request ended. It is negative while one may still be running.
	Idle time.Duration `json:"idle_ns"`
	// ReachedAt is the time of the oldest request that fills the daily cap, or zero if there is room.
	ReachedAt time.Time `json:"reached_at"`
}

// Attempt is a request that the gate is deciding on.
type Attempt struct {
	Kind press.Kind
	URL  string
	Host string
	Site string
	Home string // host of the outlet that it is made for, if known
	// HomePath follows Home to make that outlet's place.
	HomePath string
	// Start is the address that led to URL, by redirects or as a feed leads to its older pages.
	Start string
	// Visit names an article's address, which may be requested only once. Other kinds leave it empty.
	Visit string
}

// DailyCap limits a site's requests over any 24 hours.
type DailyCap struct {
	Requests int          // 0 means no cap
	Kinds    []press.Kind // nil means every kind
}

// SiteState is what the ledger knows, at one instant, that bears on an attempt.
type SiteState struct {
	Turn       int64 // grows with each lease taken or released, so Admit can tell that this state is stale
	InFlight   bool
	Idle       time.Duration // since the last request ended; negative while one may still be running
	CrawlDelay time.Duration
	SlowTenant string        // an outlet's own subdomain that has a Crawl-delay
	TenantWait time.Duration // what is left of that delay
	Exclusion  *press.Exclusion
	Holds      []press.Hold
	Visited    bool
	Reserved   bool
	// CapReachedAt is the time of the oldest request that fills the daily cap, or zero if there is room.
	CapReachedAt time.Time
	Limits       []Limit
	// FormerHomes are the addresses of the outlets that a feed belonged to before a merge.
	FormerHomes []string
}

// Ticket is the lease on a site for one request.
type Ticket struct {
	Kind    press.Kind
	Site    string
	Turn    int64
	Request int64 // its id in the request log
}

// Answer is how an admitted request ended.
type Answer struct {
	Status   int
	Bytes    int64
	Duration time.Duration
	Rule     press.Rule
	Detail   string
	Holds    []press.Hold
	Served   Asked // what the site served, if it did: its count of refusals starts again
}

// Trail is a chain of redirects, from the first address to the next one to request.
type Trail struct {
	Hops      []string `json:"hops"`
	Temporary bool     `json:"temporary,omitempty"` // some hop was neither 301 nor 308
}
