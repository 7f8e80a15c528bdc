package desk

import (
	"errors"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/registerdb"
)

const catalogPath = outletsPath + "/-/catalog"

type catalogPage struct {
	All    bool
	Unread bool // the CPPAP's list has not been read yet
	Total  int
	New    int
	Groups []catalogGroup
}

// catalogGroup is the services in one state.
type catalogGroup struct {
	State    press.CatalogState
	Services section[press.CatalogService]
}

func showCatalog(v *visit) error {
	p := catalogPage{All: v.query("scope") == "all"}
	catalog, err := registerdb.Catalog(v.ctx, v.Store, p.All)
	if p.Unread = errors.Is(err, press.ErrConflict); err != nil && !p.Unread {
		return err
	}
	p.Total, p.New = len(catalog), catalog.Count(press.CatalogNew)
	for _, state := range press.CatalogStates {
		if services := keep(catalog, func(s press.CatalogService) bool { return s.State == state }); len(services) > 0 {
			p.Groups = append(p.Groups, catalogGroup{state, sectionOf(v, string(state), services)})
		}
	}
	return show(v, "catalog", p)
}

func addCatalog(v *visit) error {
	all := checkbox("all_services", v.query("scope") == "all")
	return v.ask(form{Key: "catalog", Back: catalogPath, Fields: []field{all}}, func(in input) error {
		if _, err := v.editor.AddCatalog(v.ctx, in.Has(all.Name)); err != nil {
			return err
		}
		if in.Has(all.Name) {
			return v.redirect(catalogPath + "?scope=all&done=catalog")
		}
		return v.done(catalogPath, "catalog")
	})
}
