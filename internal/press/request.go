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
	// The gate sets Tenant to the host that answered. The store keeps it only if that is an outlet's own subdomain.
	Tenant string `json:"tenant" doc:"The subdomain whose outlet alone is held; empty for the whole site."`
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
