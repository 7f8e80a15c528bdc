package api

import (
	"encoding/base64"
	"encoding/json"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/kiosque/kiosque/internal/press"
)

// List is one page of a list.
type List[T any] struct {
	Items      []T        `json:"items" nullable:"false"`
	NextCursor press.Text `json:"next_cursor" doc:"Give it as cursor to get the next page; null on the last."`
}

// Paging is the parameters that every list takes.
type Paging struct {
	Limit  int    `query:"limit" minimum:"1" maximum:"1000" default:"50"`
	Cursor string `query:"cursor" maxLength:"500" doc:"The next_cursor of the page before."`
}

// paged returns one page of the items that fetch gives after a place.
func paged[T, Place any](p Paging, placeOf func(T) Place, fetch func(after Place, limit int) ([]T, error)) (List[T], error) {
	after, err := decodeCursor[Place](p)
	if err != nil {
		return List[T]{}, err
	}
	// One item past the page shows that there is another.
	items, err := fetch(after, p.Limit+1)
	if err != nil || len(items) <= p.Limit {
		return List[T]{Items: items}, err
	}
	return List[T]{Items: items[:p.Limit], NextCursor: encodeCursor(placeOf(items[p.Limit-1]))}, nil
}

func encodeCursor[Place any](place Place) press.Text {
	encoded, _ := json.Marshal(place) // places are strings, numbers and times
	return press.Text(base64.RawURLEncoding.EncodeToString(encoded))
}

// decodeCursor returns the place that a cursor names, or the zero place for the first page.
func decodeCursor[Place any](p Paging) (Place, error) {
	var place Place
	if p.Cursor == "" {
		return place, nil
	}
	encoded, err := base64.RawURLEncoding.DecodeString(p.Cursor)
	if err != nil || strings.Contains(string(encoded), `\u0000`) || json.Unmarshal(encoded, &place) != nil {
		return place, huma.Error400BadRequest("the cursor is not one that this list gave")
	}
	return place, nil
}

// pagedInMemory is paged, for a list short enough to read whole.
func pagedInMemory[T any, Place comparable](p Paging, items []T, placeOf func(T) Place) (List[T], error) {
	return paged(p, placeOf, func(after Place, limit int) ([]T, error) {
		rest := items[slices.IndexFunc(items, func(item T) bool { return placeOf(item) == after })+1:]
		return rest[:min(limit, len(rest))], nil
	})
}
