package api

import (
	"context"
	"net/http"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/carddb"
)

func (s *server) outletRoutes() {
	add := forEditors("add-media", http.MethodPost, "/v1/media", "Editing outlets", "Add an outlet")
	add.DefaultStatus, add.Description = http.StatusCreated, "Answers 200 if the outlet was there already. A worker reads it next."
	register(s, add, s.addOutlet)
	route(s, forEditors("edit-media", http.MethodPatch, "/v1/media/{slug}", "Editing outlets", "Edit, pause or resume an outlet"),
		func(ctx context.Context, in *outletBody[editor.OutletEdit]) (press.Card, error) {
			return s.cardAfter(ctx, in.Slug, editorOf(ctx).Edit(ctx, in.Slug, in.Body))
		})
	route(s, forEditors("merge-media", http.MethodPost, "/v1/media/{slug}/merge", "Editing outlets", "Fold an outlet into another"),
		func(ctx context.Context, in *outletBody[Merge]) (press.Card, error) {
			return s.cardAfter(ctx, in.Body.Into, editorOf(ctx).Merge(ctx, in.Slug, in.Body.Into, in.Body.Reason))
		})
	action(s, forEditors("remove-media", http.MethodDelete, "/v1/media/{slug}", "Editing outlets", "Delete an outlet and its articles"),
		func(ctx context.Context, in *outletRemoval) error {
			return editorOf(ctx).Remove(ctx, in.Slug, in.Reason)
		})
}

// outletBody is a request about an outlet, with a body.
type outletBody[T any] struct {
	OutletPath
	Body T
}

// Because is the reason for a request that has no body.
type Because struct {
	Reason string `query:"reason" doc:"Why, for the record."`
}

type outletRemoval struct {
	OutletPath
	Because
}

// NewOutlet describes an outlet to add.
type NewOutlet struct {
	URL     string   `json:"url" doc:"A site, one of its articles or a feed. Unless feeds is given, it is read before the answer, which takes some seconds." example:"https://www.example.org/"`
	Feeds   []string `json:"feeds,omitempty" maxItems:"100"`
	Name    string   `json:"name,omitempty"`
	Slug    string   `json:"slug,omitempty"`
	SIREN   string   `json:"siren,omitempty"`
	Aliases []string `json:"aliases,omitempty"`
}

// Merge names the outlet that takes another in.
type Merge struct {
	Into   string `json:"into" example:"courrier-du-levant"`
	Reason string `json:"reason,omitempty"`
}

func (s *server) addOutlet(ctx context.Context, in *reply[NewOutlet]) (*located[press.Card], error) {
	given := in.Body
	draft, err := editor.DraftOf(given.URL, given.Feeds)
	if err != nil {
		return nil, err
	}
	draft.Name, draft.Slug, draft.SIREN, draft.Aliases = given.Name, given.Slug, given.SIREN, given.Aliases
	draft.Named = given.Name != "" || given.Slug != ""
	var added editor.Added
	if len(given.Feeds) == 0 {
		added, err = editorOf(ctx).AddAddress(ctx, s.Surveyor, given.URL, draft)
	} else {
		added, err = editorOf(ctx).AddWhole(ctx, draft)
	}
	card, err := s.cardAfter(ctx, added.Outlet.Slug, err)
	answer := &located[press.Card]{Status: http.StatusOK, Location: "/v1/media/" + card.Slug, Body: card}
	if added.Created {
		answer.Status = http.StatusCreated
	}
	return answer, err
}

// cardAfter answers a write with the card as it now is.
func (s *server) cardAfter(ctx context.Context, slug string, err error) (press.Card, error) {
	if err != nil {
		return press.Card{}, err
	}
	return carddb.Card(ctx, s.Store, slug)
}
