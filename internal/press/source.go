package press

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

// The official sources.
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

// Private reports whether a source's data stays on the editors' desk until a written agreement clears it (X5).
func (n SourceName) Private() bool { return n == SourcePappers || n == SourceOffers }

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

const publishersRights = "Publishers' rights reserved"

// Catalogue lists the sources, with no state.
func Catalogue() []Source {
	return []Source{
		{Name: SourceFeeds, Title: "Outlets' feeds", Licence: publishersRights},
		{Name: SourcePreviews, Title: "Heads of article pages", Licence: publishersRights},
		{Name: SourcePages, Title: "Legal notices, charters and about pages", Licence: publishersRights},
	}
}
