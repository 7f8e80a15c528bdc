package registers

import (
	"context"
	"iter"
	"time"

	"github.com/kiosque/kiosque/internal/press"
)

// Licences that several sources have.
const (
	OpenLicence    = "Licence Ouverte 2.0"
	PrivateLicence = "Private: shown only under a written agreement"
	NoLicence      = "No licence stated: references and links only"
)

// Week is the interval of the sources that seldom change.
const Week = 7 * press.Day

// Source describes an official source. Each source's package declares one, and the catalogue lists
// them. Flags, the schedule, the public list of sources and the cards' checks all follow from it.
type Source struct {
	Name    press.SourceName
	Title   string
	Page    string // where a person can see the source
	Licence string
	// Private keeps the source's data on the editors' desk until a written agreement clears it (X5).
	Private bool

	// Every is the time between two readings. A source that is asked outlet by outlet is only
	// asked about the outlets that are due.
	Every time.Duration
	// OptIn leaves the source off the schedule unless the operator names it.
	OptIn bool
	// ReadWith, if set, is another source whose name also stands for this one in commands and settings.
	ReadWith press.SourceName

	// Address is where the source is read.
	Address Setting
	// OtherAddresses are any further addresses that the reader needs.
	OtherAddresses []Setting
	// Credentials must all be set. A source that has some is read as an API with a key: without
	// robots.txt, and without following redirects.
	Credentials []Setting

	// Bulk gives each request the time that a large download needs.
	Bulk   bool
	Reader Reader
	// Parts are read whenever the source is, but as jobs of their own. They are not listed in public.
	Parts []Source
}

// Content is the kind of record that a source gives.
type Content int

// The kinds of record. All but Parliament appear on outlets' cards.
const (
	Companies Content = iota
	Registrations
	Owners
	Decisions
	Parliament
)

// Reader is how a source is read. The reading package stores what each type of reader returns,
// so a new source that uses one of the types below needs no code there.
type Reader interface {
	Content() Content
}

// Access is what a reader is given to reach its source.
type Access struct {
	Client Client
	URL    string // the value of the source's Address
	Values Values
	Now    func() time.Time
}

// IsKnown reports whether the decision with a reference is already stored.
type IsKnown = func(reference string) bool

// CompanyLookup returns the company with a SIREN, or press.ErrNotFound.
type CompanyLookup func(ctx context.Context, access Access, siren string) (press.Company, error)

// RegistrationList returns every registered press service. The result replaces the stored list.
type RegistrationList func(ctx context.Context, access Access) ([]press.Registration, error)

// OwnershipList returns a whole data set on ownership. The result replaces the stored one.
type OwnershipList func(ctx context.Context, access Access) (OwnershipData, error)

// DecisionList returns all of a source's decisions. A stored one that it lacks leaves the cards.
type DecisionList func(ctx context.Context, access Access) ([]SourceDecision, error)

// DecisionSite is a site that lists its decisions, newest first, and gives each a page. They are added to those stored.
type DecisionSite struct {
	// Listing yields each page's decisions, or why that page could not be read, back to those already known.
	Listing func(ctx context.Context, access Access, known IsKnown) iter.Seq2[[]SourceDecision, error]
	// Feed returns decisions that the listing may not have yet. Its failure fails nothing.
	Feed func(ctx context.Context, access Access) ([]SourceDecision, error)
	Page func(ctx context.Context, access Access, decision SourceDecision) (DecisionPage, error)
}

// DecisionSearch opens a session, in which the source is searched once for each publisher.
type DecisionSearch func(access Access) Searcher

// Searcher finds the decisions that mention any of some names.
type Searcher interface {
	Search(ctx context.Context, names []string, known IsKnown) ([]SourceDecision, error)
}

func (CompanyLookup) Content() Content    { return Companies }
func (RegistrationList) Content() Content { return Registrations }
func (OwnershipList) Content() Content    { return Owners }
func (DecisionList) Content() Content     { return Decisions }
func (DecisionSite) Content() Content     { return Decisions }
func (DecisionSearch) Content() Content   { return Decisions }

// OnCards reports whether the source speaks of outlets.
func (s Source) OnCards() bool { return s.Reader.Content() != Parliament }

// PerOutlet reports whether the source is asked outlet by outlet, rather than read whole.
func (s Source) PerOutlet() bool {
	switch s.Reader.(type) {
	case CompanyLookup, DecisionSearch:
		return true
	default:
		return false
	}
}
