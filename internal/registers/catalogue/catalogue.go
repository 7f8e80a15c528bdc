// Package catalogue lists Kiosque's sources. Whatever needs a list of them asks it.
package catalogue

import (
	"slices"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/registers/arcom"
	"github.com/kiosque/kiosque/internal/registers/assemblee"
	"github.com/kiosque/kiosque/internal/registers/cdjm"
	"github.com/kiosque/kiosque/internal/registers/company"
	"github.com/kiosque/kiosque/internal/registers/cppap"
	"github.com/kiosque/kiosque/internal/registers/legifrance"
	"github.com/kiosque/kiosque/internal/registers/ownership"
	"github.com/kiosque/kiosque/internal/registers/pappers"
)

// Official lists the official sources, in the order in which they are shown.
var Official = []registers.Source{
	company.Source,
	pappers.Source,
	cppap.Source,
	ownership.Source,
	arcom.Source,
	cdjm.Source,
	legifrance.Source,
	assemblee.Source,
}

// OnSites returns the sources that are read on outlets' own sites, with no state.
func OnSites() []press.Source {
	const publishersRights = "Publishers' rights reserved"
	return []press.Source{
		{Name: press.SourceFeeds, Title: "Outlets' feeds", Licence: publishersRights},
		{Name: press.SourcePreviews, Title: "Heads of article pages", Licence: publishersRights},
		{Name: press.SourcePages, Title: "Legal notices, charters and about pages", Licence: publishersRights},
		{Name: press.SourceSitemaps, Title: "News sitemaps", Licence: publishersRights},
		{Name: press.SourceOffers, Title: "Subscription offers", Licence: registers.PrivateLicence},
	}
}

// All returns every source as the public sees it, with no state.
func All() []press.Source {
	sources := OnSites()
	for _, s := range Official {
		sources = append(sources, press.Source{Name: s.Name, Title: s.Title, Official: true, URL: press.Text(s.Page), Licence: s.Licence})
	}
	return sources
}

// Names returns the names of the official sources that meet a condition.
func Names(meets func(registers.Source) bool) []press.SourceName {
	var names []press.SourceName
	for _, source := range Official {
		if meets(source) {
			names = append(names, source.Name)
		}
	}
	return names
}

// Giving returns the official sources that give a kind of record.
func Giving(content registers.Content) []press.SourceName {
	return Names(func(s registers.Source) bool { return s.Reader.Content() == content })
}

// OnCards returns the official sources that speak of outlets.
func OnCards() []press.SourceName { return Names(registers.Source.OnCards) }

// PerOutlet returns the official sources that are asked outlet by outlet.
func PerOutlet() []press.SourceName { return Names(registers.Source.PerOutlet) }

// Private returns the sources whose data stays on the editors' desk until a written agreement clears it (X5).
func Private() []press.SourceName {
	official := Names(func(s registers.Source) bool { return s.Private })
	return append([]press.SourceName{press.SourceOffers}, official...)
}

// IsPrivate reports whether a source is among [Private].
func IsPrivate(name press.SourceName) bool { return slices.Contains(Private(), name) }
