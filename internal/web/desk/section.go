package desk

import (
	"html/template"
	"net/url"
	"strconv"
)

// section is one kind of thing that needs attention. Beside the others it shows its first items,
// and when an editor asks for all of it, it stands alone and goes page by page.
type section[T any] struct {
	Key            string
	Items          []T
	Total          int
	Number, Pages  int
	Previous, Next string
	// Place is the query that leads back to this page of the list.
	Place template.URL
}

func sectionOf[T any](v *visit, key string, items []T) section[T] {
	const glimpse = 8
	place := v.placeInList()
	s := section[T]{Key: key, Total: len(items), Place: template.URL(place.Encode())} //nolint:gosec // Encode has escaped it.
	switch v.query("all") {
	case "":
		s.Items = items[:min(len(items), glimpse)]
	case key:
		s.Pages = max(1, (len(items)+pageSize-1)/pageSize)
		s.Number = int(min(max(1, numberOrZero(v.query("page"))), int64(s.Pages)))
		s.Items = items[(s.Number-1)*pageSize : min(s.Number*pageSize, len(items))]
		address := func(number int) string {
			if number < 1 || number > s.Pages {
				return ""
			}
			place.Set("page", strconv.Itoa(number))
			return homePath + "?" + place.Encode()
		}
		s.Previous, s.Next = address(s.Number-1), address(s.Number+1)
	default:
		s.Total = 0
	}
	return s
}

// placeInList returns the part of the query that says which page of the list is meant.
func (v *visit) placeInList() url.Values {
	place := url.Values{}
	for _, name := range []string{"all", "q", "page"} {
		if value := v.query(name); value != "" {
			place.Set(name, value)
		}
	}
	return place
}
