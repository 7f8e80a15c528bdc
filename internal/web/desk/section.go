package desk

import (
	"html/template"
	"net/url"
	"strconv"
)

// section is one part of a list, such as a kind of thing that needs attention.
// Beside the others it shows its first items, and when an editor asks for all of it, it stands alone
// and goes page by page.
type section[T any] struct {
	pager
	Key   string
	Items []T
	Total int
	// Whole is the address of all of it, if these are only its first items.
	Whole string
	// Place is the query that leads back to this page of the list.
	Place template.URL
}

func sectionOf[T any](v *visit, key string, items []T) section[T] {
	const glimpse = 8
	s := section[T]{Key: key, Total: len(items), Place: v.place()}
	switch v.query("all") {
	case "":
		s.Items = items[:min(len(items), glimpse)]
		if len(items) > glimpse {
			place := v.placeInList()
			place.Set("all", key)
			s.Whole = v.r.URL.Path + "?" + place.Encode()
		}
	case key:
		s.Items, s.pager = pageOf(v, items)
	default:
		s.Total = 0
	}
	return s
}

// pager leads from one page of a list to its neighbours.
type pager struct {
	Number, Pages  int
	Previous, Next string
}

// pageOf returns the page of some items that the query asks for.
func pageOf[T any](v *visit, items []T) ([]T, pager) {
	p := pager{Pages: max(1, (len(items)+pageSize-1)/pageSize)}
	p.Number = int(min(max(1, numberOrZero(v.query("page"))), int64(p.Pages)))
	address := func(number int) string {
		if number < 1 || number > p.Pages {
			return ""
		}
		place := v.placeInList()
		place.Set("page", strconv.Itoa(number))
		return v.r.URL.Path + "?" + place.Encode()
	}
	p.Previous, p.Next = address(p.Number-1), address(p.Number+1)
	return items[(p.Number-1)*pageSize : min(p.Number*pageSize, len(items))], p
}

// placeInList returns the part of the query that says which page of the list is meant.
func (v *visit) placeInList() url.Values {
	place := url.Values{}
	for _, name := range []string{"scope", "all", "q", "status", "sort", "page"} {
		if value := v.query(name); value != "" {
			place.Set(name, value)
		}
	}
	return place
}

// place is placeInList, for a template.
func (v *visit) place() template.URL {
	return template.URL(v.placeInList().Encode()) //nolint:gosec // Encode has escaped it.
}
