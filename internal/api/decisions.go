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

type ownerWithdrawal struct {
	OutletPath
	Owner string `query:"owner" required:"true"`
	Owned string `query:"owned" doc:"By default, the outlet."`
	Because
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
	route(s, forEditors("enter-owner", http.MethodPost, "/v1/media/{slug}/owners", tag, "Enter an owner by hand"),
		func(ctx context.Context, in *outletBody[editor.NewStake]) (press.Card, error) {
			return s.cardAfter(ctx, in.Slug, editorOf(ctx).EnterOwner(ctx, in.Slug, in.Body))
		})
	route(s, forEditors("list-titles", http.MethodGet, "/v1/media/{slug}/titles", tag, "List the titles of the ownership data that an outlet may be"),
		s.listTitles)
	route(s, forEditors("choose-title", http.MethodPut, "/v1/media/{slug}/title", tag, "Say which title of the ownership data an outlet is"),
		func(ctx context.Context, in *outletBody[editor.TitleChoice]) (press.Card, error) {
			return s.cardAfter(ctx, in.Slug, editorOf(ctx).ChooseTitle(ctx, in.Slug, in.Body))
		})
	withdraw := forEditors("withdraw-owner", http.MethodDelete, "/v1/media/{slug}/owners", tag, "Withdraw an owner")
	withdraw.Description = "Undoes an editor's entry on that link if there is one. Otherwise strikes out what a source says of it."
	route(s, withdraw, func(ctx context.Context, in *ownerWithdrawal) (press.Card, error) {
		return s.cardAfter(ctx, in.Slug, editorOf(ctx).WithdrawOwner(ctx, in.Slug, in.Owner, in.Owned, in.Reason))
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
