package api

import (
	"context"
	"net/http"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/carddb"
)

type editsQuery struct {
	Subject string `query:"subject" doc:"An outlet's slug, or a domain."`
	Paging
}

func (s *server) recordRoutes() {
	const tag = "Editors' records"
	route(s, forEditors("list-edits", http.MethodGet, "/v1/edits", tag, "List who changed what, newest first"),
		func(ctx context.Context, in *editsQuery) (List[press.Edit], error) {
			return paged(in.Paging, func(e press.Edit) int64 { return e.ID }, func(before int64, limit int) ([]press.Edit, error) {
				return store.Edits(ctx, s.Store, in.Subject, before, limit)
			})
		})
	route(s, forEditors("list-notices", http.MethodGet, "/v1/notices", tag, "List the facts that changed at their source"),
		func(ctx context.Context, in *Paging) (List[press.FactChange], error) {
			return paged(*in, func(n press.FactChange) int64 { return n.ID }, func(before int64, limit int) ([]press.FactChange, error) {
				return carddb.FactChanges(ctx, s.Store, before, limit)
			})
		})
	route(s, forEditors("get-offers", http.MethodGet, "/v1/media/{slug}/offers", tag, "Get an outlet's offers as they were read, cleared or not"),
		func(ctx context.Context, in *OutletPath) (press.OfferReading, error) {
			return carddb.OfferReading(ctx, s.Store, in.Slug)
		})
	action(s, forEditors("dismiss-notice", http.MethodDelete, "/v1/notices/{id}", tag, "Mark a change as seen"),
		func(ctx context.Context, in *IDPath) error { return editorOf(ctx).DismissFactChange(ctx, in.ID) })
}
