package registers

import (
	"github.com/kiosque/kiosque/internal/press"
)

// SourceDecision is a decision as its source gives it, with what may tell whom it concerns.
type SourceDecision struct {
	// Reference is stable, and unique within the source.
	Reference string     `json:"reference"`
	Date      press.Time `json:"date"`
	Outcome   string     `json:"outcome"`
	Title     string     `json:"title"`
	URL       string     `json:"url"`
	// Subject is the content of a field whose very purpose is to name the outlet. Only that can publish a decision unreviewed.
	Subject string `json:"subject"`
	// Excerpt is a short passage, for the editor who reviews a match. It is never public.
	Excerpt string `json:"excerpt"`
	// Mentions are names that a search found somewhere in its full text.
	Mentions []string `json:"mentions"`
	// Doubtful says that the source's record was not wholly understood, so that only an editor may publish it.
	Doubtful bool `json:"doubtful"`
	// Body is the main text of its page, once that has been read.
	Body string `json:"-"`
}

// DecisionPage is what a decision's own page says.
type DecisionPage struct {
	Body    string
	FineEUR *int64
}

// FoundMatch is a worked-out attribution of a stored decision.
type FoundMatch struct {
	OutletID   int64             `json:"outlet_id"`
	DecisionID int64             `json:"decision_id"`
	State      press.Attribution `json:"state"`
	Matched    string            `json:"matched"`
}

// IdentityKeys are the facts that tie an outlet to official records.
var IdentityKeys = []press.FactKey{press.FactSIREN, press.FactPublisher, press.FactShareholders}

// OutletIdentity is what ties an outlet to the records of official sources.
type OutletIdentity struct {
	press.Outlet
	// Observations are the public ones with one of the IdentityKeys.
	Observations []press.Observation
	Lookups      []press.Lookup
	Registration *press.Registration
	// SharedNames are the keys of those of its names that another outlet has, or once had.
	SharedNames []string
}

// Names returns the names under which a source may know the outlet.
func (i OutletIdentity) Names() []string {
	if !i.Named {
		return i.Aliases
	}
	return append([]string{i.Name}, i.Aliases...)
}

// SIREN returns the SIREN that the outlet's card shows, or "".
func (i OutletIdentity) SIREN() string {
	return press.Sheet(i.Observations)[press.FactSIREN].Value.Text
}

// Publisher returns the publisher that the outlet's card shows, or "".
func (i OutletIdentity) Publisher() string {
	return press.Sheet(i.Observations)[press.FactPublisher].Value.Text
}

// Lookup returns what a source last said, with no Subject if it was never asked.
func (i OutletIdentity) Lookup(source press.SourceName) press.Lookup {
	return press.FindLookup(i.Lookups, source)
}

// OwnershipData is an open data set on who owns what.
type OwnershipData struct {
	// Media are the names in Stakes that are outlets, as opposed to companies or people.
	Media  []string
	Stakes []press.Stake
	AsOf   press.Time
}

// Profile is what the stored sources say of an outlet.
type Profile struct {
	OutletID     int64                 `json:"outlet_id"`
	Registration *press.Registration   `json:"registration"`
	Ownership    []press.Stake         `json:"ownership"`
	FinalOwners  []press.FinalOwner    `json:"final_owners"`
	MainOwner    *press.FinalOwner     `json:"main_owner"`
	Notes        []press.OwnershipNote `json:"ownership_notes"`
	// Owners are those of every level of the chain.
	Owners []press.FinalOwner `json:"-"`
}

// SourceRun is how one reading of an official source ended.
type SourceRun struct {
	Source  press.SourceName  `json:"source"`
	State   press.SourceState `json:"state"`
	Records int               `json:"records"`
	Detail  press.Text        `json:"detail"`
	AsOf    press.Time        `json:"as_of"`
	NextAt  press.Time        `json:"next_at"`
	// Attempts counts transient failures in a row (P5).
	Attempts int `json:"-"`
}
