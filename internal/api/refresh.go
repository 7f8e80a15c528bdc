package api

import (
	"cmp"
	"context"
	"fmt"
	"net/http"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
)

// RefreshRequest says what to read again, and why.
type RefreshRequest struct {
	Only   press.Part `json:"only,omitempty" enum:"feeds,facts,policy" doc:"By default, all three."`
	Reason string     `json:"reason,omitempty" example:"The publisher announced a new director."`
}

type refreshInput struct {
	OutletPath
	Only press.Part `query:"only" enum:"feeds,facts,policy" doc:"The same as in the body."`
	Because
	Body *RefreshRequest
}

func (s *server) refreshRoutes() {
	op := forEditors("refresh-media", http.MethodPost, "/v1/media/{slug}/refresh", "Refreshes", "Read an outlet now")
	op.DefaultStatus = http.StatusAccepted
	op.Description = "It goes ahead of routine work, under every other rule. While it is open, asking again gives the same Location."
	register(s, op, s.requestRefresh)
	route(s, read("get-refresh", "/v1/refreshes/{id}", "Refreshes", "Follow a refresh to its outcome"),
		func(ctx context.Context, in *IDPath) (press.Refresh, error) {
			return store.Refresh(ctx, s.Store, in.ID)
		})
}

func (s *server) requestRefresh(ctx context.Context, in *refreshInput) (*located[press.Refresh], error) {
	outlet, err := store.Outlet(ctx, s.Store, in.Slug)
	if err != nil {
		return nil, err
	}
	body := cmp.Or(in.Body, &RefreshRequest{})
	ids, err := editorOf(ctx).Refresh(ctx, []press.Outlet{outlet}, cmp.Or(body.Only, in.Only, press.PartAll), cmp.Or(body.Reason, in.Reason))
	if err != nil {
		return nil, err
	}
	refresh, err := store.Refresh(ctx, s.Store, ids[0])
	return &located[press.Refresh]{Status: http.StatusAccepted, Location: fmt.Sprint("/v1/refreshes/", ids[0]), Body: refresh}, err
}
