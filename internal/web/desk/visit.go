package desk

import (
	"context"
	"errors"
	"net/http"
	"strconv"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/web/page"
)

// visit is one request being answered.
type visit struct {
	Config
	w     http.ResponseWriter
	r     *http.Request
	ctx   context.Context
	pages *page.Set
	// name and editor are those of whoever is signed in.
	name   string
	editor editor.Editor
	seen   int64                 // the last edit made before the handler read anything
	sent   func() (input, error) // set by readInput
}

// A handler answers, or returns why it cannot.
type handler func(*visit) error

func (d *desk) serve(pages *page.Set, handle handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		name := signedInAs(r)
		v := &visit{Config: d.Config, w: w, r: r, ctx: r.Context(), pages: pages, name: name}
		err := v.once(afresh(handle))
		switch {
		case errors.Is(err, press.ErrNotFound):
			pages.NotFound(w, r)
		case errors.Is(err, press.ErrInvalid):
			pages.Error(w, r, http.StatusBadRequest)
		case err != nil:
			pages.Fail(w, r, err)
		}
	}
}

// view is what every template gets.
type view[T any] struct {
	Editor string
	Done   string // the key of a message about the change that led here
	Again  bool   // that change's form had been sent before
	Page   T
}

func show[T any](v *visit, template string, data T) error {
	return showStatus(v, http.StatusOK, template, data)
}

func showStatus[T any](v *visit, status int, template string, data T) error {
	shown := view[T]{Editor: v.name, Again: v.query("again") != "", Page: data}
	if key := "done." + v.query("done"); v.pages.Locale(v.r).Has(key) {
		shown.Done = key
	}
	v.pages.Render(v.w, v.r, status, template, shown)
	return nil
}

func (v *visit) redirect(path string) error {
	http.Redirect(v.w, v.r, path, http.StatusSeeOther)
	return nil
}

// done leads to a page, which shows the message done.KEY.
func (v *visit) done(path, key string) error { return v.redirect(path + "?done=" + key) }

func (v *visit) query(name string) string { return v.r.URL.Query().Get(name) }

// id returns the number in the path. One that is malformed is 0, which nothing has.
func (v *visit) id() int64 { return numberOrZero(v.r.PathValue("id")) }

func numberOrZero(s string) int64 {
	n, err := strconv.ParseInt(s, 10, 64)
	if err != nil {
		return 0
	}
	return n
}
