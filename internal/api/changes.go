package api

import (
	"context"
	"errors"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
)

// Changes is a stretch of the changes stream.
type Changes struct {
	Items      []press.Change `json:"items" nullable:"false"`
	NextCursor press.Text     `json:"next_cursor" doc:"Never null: keep it, and ask again with it."`
	HasMore    bool           `json:"has_more" doc:"Ask again at once, even if items is empty."`
}

func (s *server) changeRoutes() {
	op := read("list-changes", "/v1/changes", "Changes", "Follow every addition, edit and withdrawal")
	op.Description = "With no cursor, the stream starts at the oldest change kept. To start a mirror, take a cursor with " +
		"cursor=now, copy the lists, then follow from that cursor. One older than 30 days gets 410."
	op.Errors = []int{http.StatusBadRequest, http.StatusGone}
	route(s, op, s.listChanges)
}

func (s *server) listChanges(ctx context.Context, in *Paging) (Changes, error) {
	if in.Cursor == "now" {
		end, err := store.EndOfChanges(ctx, s.Store)
		return Changes{Items: []press.Change{}, NextCursor: encodeCursor(end)}, err
	}
	after, err := decodeCursor[store.ChangeCursor](*in)
	if err != nil {
		return Changes{}, err
	}
	page, err := store.Changes(ctx, s.Store, after, in.Limit)
	if errors.Is(err, store.ErrExpired) {
		err = huma.Error410Gone("changes since that cursor are no longer kept: take cursor=now, then copy the lists again")
	}
	return Changes{Items: page.Changes, NextCursor: encodeCursor(page.Next), HasMore: page.More}, err
}
