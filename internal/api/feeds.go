package api

import (
	"context"
	"net/http"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/press"
)

// NewFeed describes a feed to add.
type NewFeed struct {
	URL   string `json:"url" example:"https://www.example.org/rss.xml"`
	Title string `json:"title,omitempty"`
}

type feedEdit struct {
	OutletPath
	IDPath
	Body editor.FeedEdit
}

type feedRemoval struct {
	OutletPath
	IDPath
	Because
}

func (s *server) feedRoutes() {
	add := forEditors("add-feed", http.MethodPost, "/v1/media/{slug}/feeds", "Editing feeds", "Give an outlet a feed")
	add.DefaultStatus = http.StatusCreated
	route(s, add, func(ctx context.Context, in *outletBody[NewFeed]) (press.Card, error) {
		return s.cardAfter(ctx, in.Slug, editorOf(ctx).AddFeed(ctx, in.Slug, press.FeedDraft{URL: in.Body.URL, Title: in.Body.Title}))
	})
	route(s, forEditors("edit-feed", http.MethodPatch, "/v1/media/{slug}/feeds/{id}", "Editing feeds", "Edit, pause, resume or move a feed"),
		func(ctx context.Context, in *feedEdit) (press.Card, error) {
			return s.cardAfter(ctx, in.Slug, editorOf(ctx).EditFeed(ctx, in.Slug, in.ID, in.Body))
		})
	action(s, forEditors("remove-feed", http.MethodDelete, "/v1/media/{slug}/feeds/{id}", "Editing feeds", "Delete a feed, and keep its articles"),
		func(ctx context.Context, in *feedRemoval) error {
			return editorOf(ctx).RemoveFeed(ctx, in.Slug, in.ID, in.Reason)
		})
}
