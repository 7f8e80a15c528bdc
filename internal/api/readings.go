package api

import (
	"context"
	"net/http"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/carddb"
)

type readingsQuery struct {
	Media string             `query:"media" doc:"An outlet's slug."`
	State press.ReadingState `query:"state" enum:"waiting,rejected" default:"waiting"`
	Paging
}

// ReadingVerdict is an editor's word on a doubtful reading.
type ReadingVerdict struct {
	State  press.ReadingState `json:"state" enum:"accepted,rejected"`
	Reason string             `json:"reason,omitempty"`
}

type readingJudgement struct {
	IDPath
	Body ReadingVerdict
}

func (s *server) readingRoutes(tag string) {
	route(s, forEditors("list-readings", http.MethodGet, "/v1/readings", tag, "List the doubtful readings of outlets' pages, newest first"),
		func(ctx context.Context, in *readingsQuery) (List[press.DoubtfulReading], error) {
			return paged(in.Paging, func(r press.DoubtfulReading) int64 { return r.ID }, func(before int64, limit int) ([]press.DoubtfulReading, error) {
				readings, err := carddb.DoubtfulReadings(ctx, s.Store, carddb.ReadingQuery{Slug: in.Media, State: in.State, Before: before})
				return readings[:min(limit, len(readings))], err
			})
		})
	action(s, forEditors("judge-reading", http.MethodPut, "/v1/readings/{id}", tag, "Publish or reject a doubtful reading"),
		func(ctx context.Context, in *readingJudgement) error {
			return editorOf(ctx).JudgeReading(ctx, in.ID, in.Body.State, in.Body.Reason)
		})
}
