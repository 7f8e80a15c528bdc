package press

import "slices"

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

const (
	publishersRights = "Publishers' rights reserved"
	openLicence      = "Licence Ouverte 2.0"
	privateLicence   = "Private: shown only under a written agreement"
	noLicence        = "No licence stated: references and links only"
)

// Catalogue lists the sources, with no state.
func Catalogue() []Source {
	return []Source{
		{Name: SourceFeeds, Title: "Outlets' feeds", Licence: publishersRights},
		{Name: SourcePreviews, Title: "Heads of article pages", Licence: publishersRights},
		{Name: SourcePages, Title: "Legal notices, charters and about pages", Licence: publishersRights},
		{Name: SourceSitemaps, Title: "News sitemaps", Licence: publishersRights},
		{Name: SourceOffers, Title: "Subscription offers", Licence: privateLicence},
		official(SourceCompany, "Recherche d'entreprises", "https://recherche-entreprises.api.gouv.fr/", openLicence),
		official(SourcePappers, "Pappers", "https://www.pappers.fr/", privateLicence),
		official(SourceCPPAP, "CPPAP's list of press publications", "https://www.data.gouv.fr/datasets/liste-des-publications-de-presse", openLicence),
		official(SourceOwnership, "Médias français : qui possède quoi ? (Le Monde diplomatique)", "https://github.com/mdiplo/Medias_francais", "ODC-By 1.0"),
		official(SourceArcom, "Arcom's decisions", "https://www.arcom.fr/", noLicence),
		official(SourceCDJM, "CDJM's opinions", "https://cdjm.org/", noLicence),
		official(SourceLegifrance, "Légifrance", "https://www.legifrance.gouv.fr/", openLicence),
		official(SourceAssemblee, "Assemblée nationale", "https://data.assemblee-nationale.fr/", "Licence Ouverte"),
	}
}

func official(name SourceName, title, url, licence string) Source {
	return Source{Name: name, Title: title, Official: true, URL: Text(url), Licence: licence}
}

// CardSources are the official sources that speak of outlets.
var CardSources = []SourceName{SourceCompany, SourcePappers, SourceCPPAP, SourceOwnership, SourceArcom, SourceCDJM, SourceLegifrance}

// LookupSources are those of them that are asked outlet by outlet.
var LookupSources = []SourceName{SourceCompany, SourcePappers, SourceLegifrance}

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

// NewCheck works out a card's check from the state of a source, the outlet's lookup if the
// source works by those, and whether a match waits for an editor.
func NewCheck(source Source, lookup Lookup, awaiting bool) Check {
	check := Check{State: source.State, Detail: source.Detail, CheckedAt: source.CheckedAt}
	switch {
	case lookup.Failure != "":
		check = Check{State: SourceFailed, Detail: Text(lookup.Failure), CheckedAt: lookup.CheckedAt}
	case source.State == SourceFailed:
	case lookup.Subject != "":
		check = Check{State: SourceOK, CheckedAt: lookup.CheckedAt}
	case source.State == SourcePending:
		check = Check{State: SourceNotConfigured, Detail: "not read yet"}
	case source.State == SourceOK && slices.Contains(LookupSources, source.Name):
		check = Check{State: SourceNotConfigured, Detail: "not looked up yet, or the publisher is not known"}
	}
	if awaiting && check.State != SourceFailed {
		check.State, check.Detail = SourceAwaitingReview, "an editor has yet to review a possible match"
	}
	return check
}
