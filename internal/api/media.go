package api

import (
	"context"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
)

// OutletPath names an outlet in a path.
type OutletPath struct {
	Slug string `path:"slug" example:"courrier-du-levant"`
}

func (s *server) mediaRoutes() {
	route(s, read("list-media", "/v1/media", "Media", "List the outlets' cards"), s.listMedia)
	route(s, read("get-media", "/v1/media/{slug}", "Media", "Get an outlet's card"),
		func(ctx context.Context, in *OutletPath) (press.Card, error) { return s.Store.Card(ctx, in.Slug) })
}

type mediaQuery struct {
	Paging
}

func (s *server) listMedia(ctx context.Context, in *mediaQuery) (List[press.Card], error) {
	after, err := decodeCursor[string](in.Paging)
	if err != nil {
		return List[press.Card]{}, err
	}
	cards, err := s.Store.Cards(ctx, store.CardQuery{After: after, Limit: in.lookahead()})
	return page(in.Paging, cards, func(card press.Card) string { return card.Slug }), err
}
