package api

import (
	"encoding/base64"
	"encoding/json"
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

// lookahead is how many items to fetch: the one past the page shows that there is another.
func (p Paging) lookahead() int { return p.Limit + 1 }

// page cuts items fetched with lookahead to their page, and gives its cursor.
func page[T, Place any](p Paging, items []T, placeOf func(T) Place) List[T] {
	if len(items) <= p.Limit {
		return List[T]{Items: items}
	}
	return List[T]{Items: items[:p.Limit], NextCursor: encodeCursor(placeOf(items[p.Limit-1]))}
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
