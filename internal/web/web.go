// Package web serves the public pages: the news and the outlets' cards for readers, and for
// publishers what the bot does and where the data comes from.
//
// It reads only what the public API serves too, so that private data cannot reach a page.
package web

import (
	"embed"
	"errors"
	"log/slog"
	"net/http"
	"net/netip"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/web/page"
)

//go:embed templates partials messages static
var files embed.FS

// Config is what the pages are made from.
type Config struct {
	Store     *store.Store
	Conduct   press.Conduct
	Addresses []netip.Prefix
	// Thumbprints name the published keys, of which the first signs. With none, requests are not signed.
	Thumbprints []string
	Logger      *slog.Logger
}

type site struct {
	Config
	pages *page.Set
}

// Mount adds the pages to mux, and the 404 page for whatever it has no route for.
func Mount(mux *http.ServeMux, config Config) {
	s := &site{config, page.Must(page.New(pageConfig(config.Logger)))}
	mux.Handle("GET /bot", serve(s, "bot", s.bot))
	mux.Handle("GET /sources", serve(s, "sources", s.sources))
	s.pages.MountAssets(mux)
	s.pages.MountNotFound(mux)
}

func pageConfig(logger *slog.Logger) page.Config {
	return page.Config{
		Files: files, Funcs: funcs, Logger: logger,
		Nav: []page.Link{
			{Path: "/sources", Label: "nav.sources"}, {Path: "/bot", Label: "nav.bot"}, {Path: "/docs", Label: "nav.api"},
		},
	}
}

// serve renders a template with what load gives, or the error page that its error calls for.
func serve[View any](s *site, template string, load func(*http.Request) (View, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch view, err := load(r); {
		case err == nil:
			s.pages.Render(w, r, http.StatusOK, template, view)
		case errors.Is(err, press.ErrNotFound):
			s.pages.NotFound(w, r)
		default:
			s.pages.Fail(w, r, err)
		}
	})
}
