package api

import (
	"context"
	"net/http"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/registerdb"
)

type catalogQuery struct {
	All bool `query:"all" doc:"Every online service, and not only those of political and general information."`
}

type registrationSearch struct {
	Search string `query:"q" required:"true" maxLength:"200" doc:"Words of a title, a site, a publisher, a SIREN or a number."`
	Limit  int    `query:"limit" default:"50" minimum:"1" maximum:"200"`
}

// ListedTitle is a title of the open data on ownership.
type ListedTitle struct {
	Title string `json:"title" example:"Le Courrier du Levant"`
}

func (s *server) catalogRoutes() {
	const tag = "Official lists"
	route(s, forEditors("list-catalog", http.MethodGet, "/v1/catalog", tag, "List the online press that the CPPAP recognises"),
		func(ctx context.Context, in *catalogQuery) (List[press.CatalogService], error) {
			catalog, err := registerdb.Catalog(ctx, s.Store, in.All)
			return List[press.CatalogService]{Items: catalog}, err
		})
	route(s, forEditors("add-catalog", http.MethodPost, "/v1/catalog", tag, "Add the services of the catalogue that are new"),
		func(ctx context.Context, in *catalogQuery) (editor.CatalogAdded, error) {
			return editorOf(ctx).AddCatalog(ctx, in.All)
		})
	route(s, forEditors("search-registrations", http.MethodGet, "/v1/registrations", tag, "Search the CPPAP's list, best match first"),
		func(ctx context.Context, in *registrationSearch) (List[press.Registration], error) {
			entries, err := registerdb.SearchRegistrations(ctx, s.Store, in.Search, in.Limit)
			return List[press.Registration]{Items: entries}, err
		})
	route(s, forEditors("list-registrations", http.MethodGet, "/v1/media/{slug}/registrations", tag, "List the rows of the CPPAP's list that an outlet may be"),
		s.listRegistrations)
	route(s, forEditors("choose-registration", http.MethodPut, "/v1/media/{slug}/registration", tag, "Say which row of the CPPAP's list an outlet is"),
		func(ctx context.Context, in *outletBody[editor.RegistrationChoice]) (press.Card, error) {
			return s.cardAfter(ctx, in.Slug, editorOf(ctx).ChooseRegistration(ctx, in.Slug, in.Body))
		})
	route(s, forEditors("list-all-titles", http.MethodGet, "/v1/titles", tag, "List every title of the ownership data"), s.listAllTitles)
}

func (s *server) listRegistrations(ctx context.Context, in *OutletPath) (List[press.RegistrationMatch], error) {
	outlet, err := store.Outlet(ctx, s.Store, in.Slug)
	if err != nil {
		return List[press.RegistrationMatch]{}, err
	}
	matches, err := registerdb.RegistrationMatches(ctx, s.Store, outlet.ID)
	return List[press.RegistrationMatch]{Items: matches}, err
}

func (s *server) listAllTitles(ctx context.Context, _ *struct{}) (List[ListedTitle], error) {
	titles, err := registerdb.Titles(ctx, s.Store)
	listed := make([]ListedTitle, len(titles))
	for i, title := range titles {
		listed[i].Title = title
	}
	return List[ListedTitle]{Items: listed}, err
}
