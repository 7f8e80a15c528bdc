package api

import (
	"context"
	"encoding/json"
	"net/http"
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/carddb"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// OutletPath names an outlet in a path.
type OutletPath struct {
	Slug string `path:"slug" example:"courrier-du-levant"`
}

func (s *server) mediaRoutes() {
	route(s, read("list-media", "/v1/media", "Media", "List the outlets' cards"), s.listMedia)
	route(s, s.followingMerges(read("get-media", "/v1/media/{slug}", "Media", "Get an outlet's card")),
		func(ctx context.Context, in *OutletPath) (press.Card, error) {
			return carddb.Card(ctx, s.Store, in.Slug)
		})
	history := read("get-history", "/v1/media/{slug}/history", "Media", "List what each source has said of an outlet, newest first")
	register(s, s.followingMerges(history), s.history)
}

// followingMerges has an operation redirect from the slug of a merged outlet.
func (s *server) followingMerges(op huma.Operation) huma.Operation {
	op.Errors = []int{http.StatusNotFound}
	op.Middlewares = huma.Middlewares{func(ctx huma.Context, next func(huma.Context)) {
		slug := ctx.Param("slug")
		outlet, err := store.PresentOutlet(ctx.Context(), s.Store, slug)
		if err != nil || outlet.Slug == slug {
			next(ctx) // which meets the same error, and reports it
			return
		}
		moved := ctx.URL()
		moved.Path, moved.RawPath = strings.Replace(op.Path, "{slug}", outlet.Slug, 1), ""
		ctx.SetHeader("Location", moved.RequestURI())
		// A new outlet may take the slug, and browsers would otherwise keep a 301 for ever.
		ctx.SetHeader("Cache-Control", cacheControl(moved.Path))
		ctx.SetStatus(http.StatusMovedPermanently)
	}}
	return redirecting(op)
}

type mediaQuery struct {
	Owner string `query:"owner" maxLength:"200" doc:"An owner's slug, or else whole words of a name anywhere in the ownership chain." example:"Sablier"`
	Name  string `query:"q" maxLength:"200" doc:"Part of a name, an alias or a host." example:"levant"`
	View  string `query:"view" enum:"full,summary" default:"full" doc:"summary gives only what a directory shows of each card."`
	Paging
}

// CardView is a card or its summary, whichever was asked for.
type CardView struct {
	Card    *press.Card
	Summary *press.CardSummary
}

// MarshalJSON implements json.Marshaler.
func (v CardView) MarshalJSON() ([]byte, error) {
	if v.Card != nil {
		return json.Marshal(v.Card)
	}
	return json.Marshal(v.Summary)
}

// Schema implements huma.SchemaProvider.
func (CardView) Schema(schemas huma.Registry) *huma.Schema {
	return &huma.Schema{AnyOf: []*huma.Schema{
		schemas.Schema(reflect.TypeFor[press.Card](), true, ""), schemas.Schema(reflect.TypeFor[press.CardSummary](), true, ""),
	}}
}

func (v CardView) slug() string {
	if v.Card != nil {
		return v.Card.Slug
	}
	return v.Summary.Slug
}

func (s *server) listMedia(ctx context.Context, in *mediaQuery) (List[CardView], error) {
	return paged(in.Paging, CardView.slug, func(after string, limit int) ([]CardView, error) {
		query := carddb.CardQuery{Name: in.Name, Owner: in.Owner, After: after, Limit: limit}
		if in.View == "summary" {
			summaries, err := carddb.CardSummaries(ctx, s.Store, query)
			return pg.Column(summaries, func(summary press.CardSummary) CardView { return CardView{Summary: &summary} }), err
		}
		cards, err := carddb.Cards(ctx, s.Store, query)
		return pg.Column(cards, func(card press.Card) CardView { return CardView{Card: &card} }), err
	})
}

type historyQuery struct {
	OutletPath
	Key press.FactKey `query:"key" doc:"Only this fact." example:"publication_director"`
	Paging
}

func (s *server) history(ctx context.Context, in *historyQuery) (*quoting[List[press.Observation]], error) {
	card, err := carddb.Card(ctx, s.Store, in.Slug)
	if err != nil {
		return nil, err
	}
	placeOf := func(o press.Observation) int64 { return o.ID }
	history, err := paged(in.Paging, placeOf, func(before int64, limit int) ([]press.Observation, error) {
		return carddb.FactHistory(ctx, s.Store, card.ID, in.Key, before, limit)
	})
	return &quoting[List[press.Observation]]{Reservation: reservationOf(card), Body: history}, err
}
