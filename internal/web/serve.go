package web

import (
	"errors"
	"net/http"
	"net/url"
	"unicode/utf8"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/text"
)

// maxParameter is the length of the longest search, in characters, as in the API.
const maxParameter = 300

// parameters are those that choose what a page shows.
var parameters = []string{"q", "media", "owner", "section", "from", "to", "after", "day", "story", "subject", "view"}

// moved is the error of a page that is now at another address.
type moved string

func (m moved) Error() string { return "moved to " + string(m) }

// movedTo keeps the request's parameters.
func movedTo(r *http.Request, path string) moved {
	address := url.URL{Path: path, RawQuery: r.URL.RawQuery}
	return moved(address.RequestURI())
}

// serve renders a template with what load gives, or answers as its error calls for.
func serve[View any](s *site, template string, load func(*http.Request) (View, error)) http.Handler {
	return s.admit(func(w http.ResponseWriter, r *http.Request) {
		if !acceptable(r.URL) {
			s.pages.Error(w, r, http.StatusBadRequest)
			return
		}
		view, err := load(r)
		switch address, isMoved := errors.AsType[moved](err); {
		case err == nil:
			s.pages.Render(w, r, http.StatusOK, template, view)
		case isMoved:
			// A new outlet may take a merged one's slug, and browsers would otherwise keep a 301 for ever.
			w.Header().Set("Cache-Control", "no-cache")
			http.Redirect(w, r, string(address), http.StatusMovedPermanently)
		case errors.Is(err, press.ErrNotFound):
			s.pages.NotFound(w, r)
		case errors.Is(err, press.ErrInvalid):
			s.pages.Error(w, r, http.StatusBadRequest)
		default:
			s.pages.Fail(w, r, err)
		}
	})
}

// acceptable reports whether an address holds only text that PostgreSQL takes, and no overlong search.
func acceptable(u *url.URL) bool {
	query := u.Query()
	values := []string{u.Path}
	for _, name := range parameters {
		values = append(values, query.Get(name))
	}
	for _, value := range values {
		if !text.Storable(value) || utf8.RuneCountInString(value) > maxParameter {
			return false
		}
	}
	return true
}

// paginate takes up to size+1 items. If there is the extra one, it drops it and gives the next page's address.
func paginate[Item any](r *http.Request, items []Item, size int, cursor func(Item) string) (page []Item, next string) {
	if len(items) <= size {
		return items, ""
	}
	query := r.URL.Query()
	query.Set("after", cursor(items[size-1]))
	return items[:size], "?" + query.Encode()
}
