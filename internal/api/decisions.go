package api

import (
	"context"
	"net/http"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/registerdb"
)

type matchesQuery struct {
	State press.Attribution `query:"state" enum:"exact,candidate,confirmed,rejected" default:"candidate"`
	Paging
}

type decisionReview struct {
	OutletPath
	IDPath
	Body editor.Review
}

func (s *server) decisionRoutes() {
	const tag = "Editing decisions and owners"
	route(s, forEditors("list-matches", http.MethodGet, "/v1/matches", tag, "List decisions that may concern an outlet"), s.listMatches)
	route(s, forEditors("review-decision", http.MethodPut, "/v1/media/{slug}/decisions/{id}", tag, "Confirm, reject or withdraw a decision"),
		func(ctx context.Context, in *decisionReview) (press.Card, error) {
			return s.cardAfter(ctx, in.Slug, editorOf(ctx).ReviewDecision(ctx, in.Slug, in.ID, in.Body))
		})
	enter := forEditors("enter-decision", http.MethodPost, "/v1/media/{slug}/decisions", tag, "Enter a decision by hand")
	enter.DefaultStatus = http.StatusCreated
	route(s, enter, func(ctx context.Context, in *outletBody[editor.NewDecision]) (press.Card, error) {
		return s.cardAfter(ctx, in.Slug, editorOf(ctx).EnterDecision(ctx, in.Slug, in.Body))
	})
	route(s, forEditors("list-titles", http.MethodGet, "/v1/media/{slug}/titles", tag, "List the titles of the ownership data that an outlet may be"),
		s.listTitles)
	route(s, forEditors("choose-title", http.MethodPut, "/v1/media/{slug}/title", tag, "Say which title of the ownership data an outlet is"),
		func(ctx context.Context, in *outletBody[editor.TitleChoice]) (press.Card, error) {
			return s.cardAfter(ctx, in.Slug, editorOf(ctx).ChooseTitle(ctx, in.Slug, in.Body))
		})
}

func (s *server) listMatches(ctx context.Context, in *matchesQuery) (List[press.DecisionMatch], error) {
	placeOf := func(m press.DecisionMatch) registerdb.MatchCursor {
		return registerdb.MatchCursor{ID: m.ID, Media: m.Media}
	}
	return paged(in.Paging, placeOf, func(after registerdb.MatchCursor, limit int) ([]press.DecisionMatch, error) {
		return registerdb.Matches(ctx, s.Store, registerdb.MatchQuery{State: in.State, After: after, Limit: limit})
	})
}

func (s *server) listTitles(ctx context.Context, in *OutletPath) (List[press.TitleMatch], error) {
	outlet, err := store.Outlet(ctx, s.Store, in.Slug)
	if err != nil {
		return List[press.TitleMatch]{}, err
	}
	matches, err := registerdb.TitleMatches(ctx, s.Store, outlet.ID)
	return List[press.TitleMatch]{Items: matches}, err
}
