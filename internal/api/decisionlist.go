package api

import (
	"context"
	"net/http"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/registerdb"
)

type decisionsQuery struct {
	Source    string `query:"source" example:"arcom"`
	Words     string `query:"q" maxLength:"200" doc:"A part of the reference, the title, the outlet's name or the text."`
	Unmatched bool   `query:"unmatched" doc:"Only those that no outlet has, even as a candidate."`
	Unread    bool   `query:"unread" doc:"Only those whose page has not been read."`
	Paging
}

type decisionCorrection struct {
	OutletPath
	IDPath
	Body editor.NewDecision
}

type decisionReading struct {
	IDPath
	Because
}

// Reviewed says how many matches a verdict was given on.
type Reviewed struct {
	Count int `json:"count"`
}

func (s *server) decisionListRoutes() {
	const tag = "Editing decisions and owners"
	route(s, forEditors("list-decisions", http.MethodGet, "/v1/decisions", tag, "List the sources' decisions, matched or not"), s.listDecisions)
	route(s, forEditors("review-decisions", http.MethodPost, "/v1/matches", tag, "Confirm or reject several decisions at once"),
		func(ctx context.Context, in *struct{ Body editor.Reviews }) (Reviewed, error) {
			return Reviewed{len(in.Body.Matches)}, editorOf(ctx).ReviewDecisions(ctx, in.Body)
		})
	route(s, forEditors("correct-decision", http.MethodPut, "/v1/media/{slug}/decisions/{id}/entry", tag, "Correct a decision that was entered by hand"),
		func(ctx context.Context, in *decisionCorrection) (press.Card, error) {
			return s.cardAfter(ctx, in.Slug, editorOf(ctx).CorrectDecision(ctx, in.Slug, in.ID, in.Body))
		})
	route(s, forEditors("mark-decision-read", http.MethodPut, "/v1/decisions/{id}/read", tag, "Say that you have read a decision whose page the bot cannot"),
		func(ctx context.Context, in *decisionReading) (Reviewed, error) {
			return Reviewed{1}, editorOf(ctx).MarkDecisionRead(ctx, in.ID, in.Reason)
		})
}

func (s *server) listDecisions(ctx context.Context, in *decisionsQuery) (List[press.ListedDecision], error) {
	placeOf := func(d press.ListedDecision) int64 { return d.ID }
	return paged(in.Paging, placeOf, func(before int64, limit int) ([]press.ListedDecision, error) {
		return registerdb.Decisions(ctx, s.Store, registerdb.DecisionQuery{
			Source: in.Source, Words: in.Words, Unmatched: in.Unmatched, Unread: in.Unread, Before: before, Limit: limit,
		})
	})
}
