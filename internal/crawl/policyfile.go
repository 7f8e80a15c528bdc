package crawl

import (
	"time"

	"github.com/kiosque/kiosque/internal/press"
)

// FileState is how the last request for a policy file ended.
type FileState string

// The states of a policy file. The zero value means that it was never requested.
const (
	FileRead    FileState = "read"
	FileAbsent  FileState = "absent"
	FileRefused FileState = "refused"
	FileUnclear FileState = "unclear" // served, but in a shape that says nothing for sure
	FileFailed  FileState = "failed"
)

// PolicyFile is our copy of an origin's robots.txt or tdmrep.json.
type PolicyFile struct {
	Origin     string
	Kind       press.Kind
	State      FileState
	Detail     string
	Body       []byte // robots.txt as last read; a later failure leaves it in place
	CrawlDelay time.Duration
	OtherDelay time.Duration // a Crawl-delay that binds the origin, and that another file gave
	Failures   int
	CheckedAt  time.Time // last answer or failure
	KnownAt    time.Time // last time that it was read or found absent
	Trail      Trail     // a redirect waiting for its turn
}

// Via is the means by which a publisher reserved text and data mining.
type Via string

// The means of reservation (T2).
const (
	ViaFile        Via = "file"
	ViaHeader      Via = "header"
	ViaMeta        Via = "meta"
	ViaLegalNotice Via = "legal_notice"
	ViaEditor      Via = "editor"
)

// Sighting is one reading of a file, header, tag or notice that may carry a reservation.
type Sighting struct {
	Site string
	// Host is where on Site it was read, or "" for the site as a whole. What is read on a subdomain
	// that is an outlet's home binds that outlet only.
	Host string
	Via  Via
	// Source tells apart sightings of one Via: a file's origin, or the kind of response that
	// carried a header or tag. Only a reading of the same source can lift a reservation (T4).
	Source    string
	Reserved  bool
	PolicyURL string
}
