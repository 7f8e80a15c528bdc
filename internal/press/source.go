package press

import "cmp"

// SourceName identifies where data comes from.
type SourceName string

// The sources that are read on outlets' own sites.
const (
	SourceFeeds    SourceName = "feeds"
	SourcePreviews SourceName = "previews"
	SourcePages    SourceName = "pages"
	SourceSitemaps SourceName = "sitemaps"
	SourceOffers   SourceName = "offers"
)

// The official sources that other packages name. Each is described in its folder of internal/registers.
const (
	SourceCompany    SourceName = "company"
	SourcePappers    SourceName = "pappers"
	SourceCPPAP      SourceName = "cppap"
	SourceOwnership  SourceName = "ownership"
	SourceArcom      SourceName = "arcom"
	SourceCDJM       SourceName = "cdjm"
	SourceLegifrance SourceName = "legifrance"
	SourceAssemblee  SourceName = "assemblee"
)

// SourceState is how a source's last reading ended.
type SourceState string

// The states of a source.
const (
	SourceOK             SourceState = "ok"
	SourcePending        SourceState = "pending"
	SourceNotConfigured  SourceState = "not_configured"
	SourceFailed         SourceState = "failed"
	SourceAwaitingReview SourceState = "awaiting_review" // on a card only
)

// Source is a public source, with how its reading is going.
type Source struct {
	Name       SourceName  `json:"name" example:"cppap"`
	Title      string      `json:"title"`
	Official   bool        `json:"official" doc:"False for what is read on outlets' own sites."`
	URL        Text        `json:"url"`
	Licence    string      `json:"licence" example:"Licence Ouverte 2.0"`
	State      SourceState `json:"state" enum:"ok,pending,not_configured,failed"`
	Detail     Text        `json:"detail" doc:"Why it failed, or what it lacks."`
	LastReadAt Time        `json:"last_read_at" doc:"The last reading that succeeded."`
	CheckedAt  Time        `json:"checked_at" doc:"The last attempt."`
	AsOf       Time        `json:"as_of" doc:"The date of the data, where the source gives one."`
}

// Check says how far a source's silence about an outlet can be trusted.
type Check struct {
	State     SourceState `json:"state" enum:"ok,not_configured,failed,awaiting_review" doc:"Only ok means that the card has all that the source says."`
	Detail    Text        `json:"detail"`
	CheckedAt Time        `json:"checked_at"`
}

// Lookup is what a source that is asked outlet by outlet last said of one.
type Lookup struct {
	Source    SourceName `json:"source"`
	Subject   string     `json:"subject"` // the SIREN or the names asked about
	Failure   string     `json:"failure"`
	CheckedAt Time       `json:"checked_at"`
}

// NewCheck works out a card's check from the state of a source and from whether a match waits for
// an editor. The lookup is nil unless the source is asked outlet by outlet.
func NewCheck(source Source, lookup *Lookup, awaiting bool) Check {
	check := Check{State: source.State, Detail: source.Detail, CheckedAt: source.CheckedAt}
	switch {
	case lookup != nil && lookup.Failure != "":
		check = Check{State: SourceFailed, Detail: Text(lookup.Failure), CheckedAt: lookup.CheckedAt}
	case source.State == SourceFailed:
	case lookup != nil && lookup.Subject != "":
		check = Check{State: SourceOK, CheckedAt: lookup.CheckedAt}
	case source.State == SourcePending:
		check = Check{State: SourceNotConfigured, Detail: cmp.Or(source.Detail, "not read yet")}
	case source.State == SourceOK && lookup != nil:
		check = Check{State: SourceNotConfigured, Detail: "not looked up yet, or the publisher is not known"}
	}
	if awaiting && check.State != SourceFailed {
		check.State, check.Detail = SourceAwaitingReview, "an editor has yet to review a possible match"
	}
	return check
}
