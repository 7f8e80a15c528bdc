package api

import (
	"context"
	"net/http"

	"github.com/kiosque/kiosque/internal/news/lookup"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/carddb"
)

func (s *server) lookupRoutes() {
	op := read("lookup", "/v1/lookup", "Media", "Find the outlet and the article at an address")
	op.Description = "The address is only compared with what is stored: no request is sent to it."
	op.Errors = []int{http.StatusNotFound}
	route(s, op, s.lookUp)
}

// Lookup is what is known at an address.
type Lookup struct {
	Media   press.Card     `json:"media"`
	Article *press.Article `json:"article" doc:"Null if no article is held at that address."`
}

type lookupQuery struct {
	URL string `query:"url" required:"true" doc:"Any address of an outlet or an article." example:"https://m.example.org/pont-de-valmore?utm_source=app"`
}

func (s *server) lookUp(ctx context.Context, in *lookupQuery) (Lookup, error) {
	address, err := lookup.Parse(in.URL)
	if err != nil {
		return Lookup{}, err
	}
	match, err := store.Lookup(ctx, s.Store, address)
	if err != nil {
		return Lookup{}, err
	}
	card, err := carddb.Card(ctx, s.Store, match.Slug)
	if err != nil || match.ArticleID == 0 {
		return Lookup{Media: card}, err
	}
	articles, err := store.Articles(ctx, s.Store, store.ArticleQuery{IDs: []int64{match.ArticleID}})
	if err != nil || len(articles) == 0 {
		return Lookup{Media: card}, err
	}
	return Lookup{Media: card, Article: &articles[0]}, nil
}
