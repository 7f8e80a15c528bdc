package api

import (
	"context"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/carddb"
)

// OutletPath names an outlet in a path.
type OutletPath struct {
	Slug string `path:"slug" example:"courrier-du-levant"`
}

func (s *server) mediaRoutes() {
	route(s, read("list-media", "/v1/media", "Media", "List the outlets' cards"), s.listMedia)
	route(s, read("get-media", "/v1/media/{slug}", "Media", "Get an outlet's card"),
		func(ctx context.Context, in *OutletPath) (press.Card, error) {
			return carddb.Card(ctx, s.Store, in.Slug)
		})
	route(s, read("get-history", "/v1/media/{slug}/history", "Media", "List what each source has said of an outlet, newest first"), s.history)
}

type mediaQuery struct {
	Owner string `query:"owner" maxLength:"200" doc:"Whole words of a name anywhere in the ownership chain." example:"Sablier"`
	Name  string `query:"q" maxLength:"200" doc:"Part of a name, an alias or a host." example:"levant"`
	Paging
}

func (s *server) listMedia(ctx context.Context, in *mediaQuery) (List[press.Card], error) {
	return paged(in.Paging, func(card press.Card) string { return card.Slug }, func(after string, limit int) ([]press.Card, error) {
		return carddb.Cards(ctx, s.Store, carddb.CardQuery{Name: in.Name, Owner: in.Owner, After: after, Limit: limit})
	})
}

type historyQuery struct {
	OutletPath
	Key press.FactKey `query:"key" doc:"Only this fact." example:"publication_director"`
	Paging
}

func (s *server) history(ctx context.Context, in *historyQuery) (List[press.Observation], error) {
	outlet, err := store.Outlet(ctx, s.Store, in.Slug)
	if err != nil {
		return List[press.Observation]{}, err
	}
	return paged(in.Paging, func(o press.Observation) int64 { return o.ID }, func(before int64, limit int) ([]press.Observation, error) {
		return carddb.FactHistory(ctx, s.Store, outlet.ID, in.Key, before, limit)
	})
}
