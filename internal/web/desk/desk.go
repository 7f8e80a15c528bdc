// Package desk serves the editors' desk, under /desk.
//
// Each change has one address: GET shows its form, and POST makes it through package editor.
// Every route but those of signin.go is behind one guard, so none can be left open by mistake.
package desk

import (
	"embed"
	"log/slog"
	"net/http"
	"net/url"

	"github.com/kiosque/kiosque/internal/crawl/gate"
	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/store/pg"
	"github.com/kiosque/kiosque/internal/text"
	"github.com/kiosque/kiosque/internal/traffic"
	"github.com/kiosque/kiosque/internal/web/page"
)

//go:embed templates partials messages static
var files embed.FS

const (
	homePath       = "/desk"
	outletsPath    = "/desk/outlets"
	storiesPath    = "/desk/stories"
	subjectsPath   = storiesPath + "/subjects"
	articlesPath   = storiesPath + "/articles"
	publishersPath = "/desk/publishers"
	signInPath     = "/desk/sign-in"
	signOutPath    = "/desk/sign-out"
)

// Config is what the desk needs.
type Config struct {
	// Store only reads. Every write goes through Editors.
	Store    pg.Reader
	Editors  editor.Team
	Gate     *gate.Gate
	Logger   *slog.Logger
	SiteName string
	Proxies  traffic.Proxies
}

type desk struct {
	Config
	// The same pages, with the desk's navigation and without.
	inside, outside *page.Set
}

// Mount adds the desk to mux.
func Mount(mux *http.ServeMux, config Config) {
	pages := pagesConfig(config)
	d := &desk{Config: config, inside: page.Must(page.New(pages))}
	pages.Nav = nil
	d.outside = page.Must(page.New(pages))
	d.inside.MountAssets(mux)

	private := http.NewServeMux()
	d.register(private, d.inside, routes())
	d.inside.MountNotFound(private)
	public := http.NewServeMux()
	d.register(public, d.outside, signedOutRoutes())
	public.Handle("/", d.guard(private))

	protection := http.NewCrossOriginProtection()
	protection.SetDenyHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		d.outside.Error(w, r, http.StatusForbidden)
	}))
	handler := d.keepPrivate(protection.Handler(public))
	mux.Handle(homePath, handler)
	mux.Handle(homePath+"/", handler)
}

func pagesConfig(config Config) page.Config {
	return page.Config{
		Files: files, Home: homePath, Logger: config.Logger, Funcs: funcs(config.Store), SiteName: config.SiteName,
		Nav: []page.Link{
			{Path: homePath, Label: "nav.attention"},
			{Path: outletsPath, Label: "nav.outlets"},
			{Path: storiesPath, Label: "nav.stories"},
			{Path: decisionsPath, Label: "nav.decisions"},
			{Path: publishersPath, Label: "nav.publishers"},
			{Path: "/desk/history", Label: "nav.history"},
		},
	}
}

// keepPrivate keeps the desk out of caches and indexes, and refuses an address that is not text.
func (d *desk) keepPrivate(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("X-Robots-Tag", "noindex")
		if decoded, err := url.PathUnescape(r.URL.RequestURI()); err != nil || !text.Storable(decoded) {
			d.outside.Error(w, r, http.StatusBadRequest)
			return
		}
		next.ServeHTTP(w, r)
	})
}
