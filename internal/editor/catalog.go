package editor

import (
	"context"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers/profile"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/registerdb"
	"github.com/kiosque/kiosque/internal/text"
)

// CatalogAdded is what became of each service of the catalogue.
type CatalogAdded struct {
	Services int `json:"services" doc:"The sum of the other counts."`
	Added    int `json:"outlets_added"`
	Followed int `json:"followed" doc:"Outlets that were there already."`
	Awaiting int `json:"awaiting_review" doc:"Left out until an editor says whether they are outlets already followed."`
	Excluded int `json:"excluded"`
	Removed  int `json:"removed" doc:"Left out because an editor removed them."`
	NoSite   int `json:"no_site" doc:"Newsletters and applications."`
}

// AddCatalog adds the CPPAP's online services of political and general information or, if all is
// set, every one. It sends no request, and adds all the new ones or none.
func (e Editor) AddCatalog(ctx context.Context, all bool) (CatalogAdded, error) {
	// The matches tell which services are followed under another address.
	if err := profile.Update(ctx, e.db); err != nil {
		return CatalogAdded{}, err
	}
	var catalog press.Catalog
	err := e.inTx(ctx, func(e txEditor) (err error) {
		if err := store.LockCatalogue(ctx, e.tx); err != nil {
			return err
		}
		if catalog, err = registerdb.Catalog(ctx, e.tx, all); err != nil {
			return err
		}
		for _, service := range catalog {
			if service.State != press.CatalogNew {
				continue
			}
			if _, err := e.create(ctx, serviceDraft(service.Registration)); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return CatalogAdded{}, err
	}
	return CatalogAdded{
		Services: len(catalog), Added: catalog.Count(press.CatalogNew), Followed: catalog.Count(press.CatalogFollowed),
		Awaiting: catalog.Count(press.CatalogAwaiting), Excluded: catalog.Count(press.CatalogExcluded),
		Removed: catalog.Count(press.CatalogRemoved), NoSite: catalog.Count(press.CatalogNoSite),
	}, nil
}

// serviceDraft has no SIREN, which would count as an editor's word: matching gives it as the list's.
// Most titles in the list are hosts. Those become aliases, so that the site's home page gives the name.
func serviceDraft(service press.Registration) press.Draft {
	draft, title := press.Draft{SiteURL: string(service.SiteURL)}, text.Truncate(service.Title, maxName)
	if press.HomeOf(title) != "" {
		draft.Aliases = []string{title}
	} else {
		draft.Name = title
	}
	return draft
}
