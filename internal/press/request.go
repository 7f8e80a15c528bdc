package press

import "time"

// Kind says what a request, or a task, is for.
type Kind string

// The kinds of request. KindPolicy is only a task: the check of both policy files.
const (
	KindRobots  Kind = "robots"
	KindTDMRep  Kind = "tdmrep"
	KindPolicy  Kind = "policy"
	KindFeed    Kind = "feed"
	KindHome    Kind = "home"
	KindLegal   Kind = "legal"
	KindCharter Kind = "charter"
	KindAbout   Kind = "about"
	KindPreview Kind = "preview"
	// KindSitemap and KindOffers are read only where an editor has turned them on (R7).
	KindSitemap Kind = "sitemap"
	KindOffers  Kind = "offers"
	// KindOpenData and KindKeyedAPI are requests to official sources, without and with credentials.
	KindOpenData Kind = "open_data"
	KindKeyedAPI Kind = "keyed_api"
)

// PageKinds are the requests that count as pages, as opposed to feeds and policy files.
var PageKinds = []Kind{KindHome, KindLegal, KindCharter, KindAbout, KindPreview, KindOffers}

// Scope is how much of a site a rule stops.
type Scope string

// The scopes, widest first.
const (
	ScopeSite  Scope = "site"
	ScopePages Scope = "pages"
	ScopeFeed  Scope = "feed"
	// ScopeSource stops one official source, and not the others that its host may serve.
	ScopeSource Scope = "source"
)

// Hold stops requests to a site until a date: a refusal or a pause.
type Hold struct {
	Site    string    `json:"site"`
	Rule    Rule      `json:"rule"`
	Scope   Scope     `json:"scope"`
	Address string    `json:"address"` // the feed's identity or the source's name, for those scopes
	Reason  string    `json:"reason"`
	Until   time.Time `json:"until"`
	// Tenant is given as the host that answered, and kept only if that is an outlet's own subdomain.
	Tenant string `json:"tenant" doc:"The subdomain whose outlet alone is held; empty for the whole site."`
}

// Attempt is a request that the gate is deciding on.
type Attempt struct {
	Kind Kind
	URL  string
	Host string
	Site string
	Home string // host of the outlet that it is made for, if known
	// HomePath follows Home to make that outlet's place.
	HomePath string
	// Start is the first address of the chain of redirects that led to URL.
	Start string
	// Visit names an article's address, which may be requested only once. Other kinds leave it empty.
	Visit string
}

// DailyCap limits a site's requests over any 24 hours.
type DailyCap struct {
	Requests int    // 0 means no cap
	Kinds    []Kind // nil means every kind
}

// Standing is what the ledger knows, at one instant, that bears on an attempt.
type Standing struct {
	Turn       int64
	InFlight   bool
	Idle       time.Duration // since the last request ended; negative while one may still be running
	CrawlDelay time.Duration
	// SlowTenant is an outlet's own subdomain that has a Crawl-delay, and TenantWait what is left of that.
	SlowTenant string
	TenantWait time.Duration
	Exclusion  *Exclusion
	Holds      []Hold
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
	Kind    Kind
	Site    string
	Turn    int64
	Request int64
}

// Answer is how an admitted request ended.
type Answer struct {
	Status   int
	Bytes    int64
	Duration time.Duration
	Rule     Rule
	Detail   string
	Holds    []Hold
	Served   Asked // what the site served, if it did: its count of refusals starts again
}

// Trail is a chain of redirects, from the first address to the next one to request.
type Trail struct {
	Hops      []string `json:"hops"`
	Temporary bool     `json:"temporary,omitempty"` // some hop was neither 301 nor 308
}

// LoggedRequest is a line of the request log (X6).
type LoggedRequest struct {
	At         Time   `json:"at"`
	Kind       Kind   `json:"kind"`
	URL        string `json:"url"`
	Sent       bool   `json:"sent"`
	Rule       Text   `json:"rule"`
	Detail     Text   `json:"detail"`
	Status     *int   `json:"status"`
	Bytes      int64  `json:"bytes"`
	DurationMS int    `json:"duration_ms"`
}
