package web

import (
	"net/http"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/carddb"
	"github.com/kiosque/kiosque/internal/store/registerdb"
)

// sourcesView is the sources, by where they are read (X5).
type sourcesView struct{ Outlets, Official []sourceLine }

type sourceLine struct {
	press.Source
	Feeds feedTally // zero for a source that is not made of feeds
}

// feedKinds gives the kind of feed that a source is made of.
var feedKinds = map[press.SourceName]press.Kind{press.SourceFeeds: press.KindFeed, press.SourceSitemaps: press.KindSitemap}

func (s *site) sources(r *http.Request) (sourcesView, error) {
	var view sourcesView
	outlets, err := carddb.OutletSummaries(r.Context(), s.Store)
	if err != nil {
		return view, err
	}
	sources, err := registerdb.Sources(r.Context(), s.Store)
	for _, source := range sources {
		if source.Official {
			view.Official = append(view.Official, sourceLine{Source: source})
		} else {
			view.Outlets = append(view.Outlets, sourceLine{source, tallyOf(outlets, feedKinds[source.Name])})
		}
	}
	return view, err
}

func tallyOf(outlets []press.OutletSummary, kind press.Kind) feedTally {
	var tally feedTally
	for _, outlet := range outlets {
		for _, feed := range outlet.Feeds {
			if feed.Kind == kind {
				tally.add(feed)
			}
		}
	}
	return tally
}
