// Package web serves the public pages: the news and the outlets' cards for readers, and for
// publishers what the bot does and where the data comes from.
//
// It reads only what the public API serves too, so that private data cannot reach a page.
package web

import (
	"embed"
	"html/template"
	"log/slog"
	"net/http"
	"net/netip"
	"time"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
	"github.com/kiosque/kiosque/internal/traffic"
	"github.com/kiosque/kiosque/internal/web/page"
)

//go:embed templates partials messages static
var files embed.FS

// Config is what the pages are made from.
type Config struct {
	Store    pg.Reader
	SiteName string
	// Conduct is this process's. /bot states it only until a worker has recorded its own.
	Conduct   press.Conduct
	Addresses []netip.Prefix
	// Thumbprints name the published keys, of which the first signs. With none, requests are not signed.
	Thumbprints []string
	Logger      *slog.Logger
	// Limiter, if set, shares the server's time among readers.
	Limiter *traffic.Limiter
}

type site struct {
	Config
	pages *page.Set
}

// Mount adds the pages to mux, and the 404 page for whatever it has no route for.
func Mount(mux *http.ServeMux, config Config) {
	s := &site{config, page.Must(page.New(pageConfig(config)))}
	mux.Handle("GET /{$}", serve(s, "front", s.front))
	mux.Handle("GET /stories", serve(s, "stories", s.storiesOfDay))
	mux.Handle("GET /subjects", serve(s, "subjects", s.subjectsOfDay))
	mux.Handle("GET /stories/{id}", serve(s, "story", s.story))
	mux.Handle("GET /subjects/{id}", serve(s, "subject", s.subject))
	mux.Handle("GET /search", serve(s, "search", s.search))
	mux.Handle("GET /media", serve(s, "outlets", s.outlets))
	mux.Handle("GET /media/{slug}", serve(s, "card", s.card))
	mux.Handle("GET /owners", serve(s, "owners", s.owners))
	mux.Handle("GET /owners/{slug}", serve(s, "owner", s.owner))
	mux.Handle("GET /bot", serve(s, "bot", s.bot))
	mux.Handle("GET /sources", serve(s, "sources", s.sources))
	mux.HandleFunc("GET /robots.txt", s.robots)
	mux.HandleFunc("GET "+sitemapPath, s.admit(s.sitemap))
	s.pages.MountAssets(mux)
	s.pages.MountNotFound(mux)
}

func pageConfig(config Config) page.Config {
	now := func() time.Time { return config.Store.Now() }
	return page.Config{
		Files: files, Home: "/", Logger: config.Logger, SiteName: config.SiteName, Scripts: []string{"images.js"},
		Public: true, PublicURL: config.Conduct.PublicURL, Parameters: parameters,
		Funcs: func(locale *page.Locale) template.FuncMap { return wording{locale, now}.funcs() },
		Nav: []page.Link{
			{Path: "/", Label: "nav.front"}, {Path: "/stories", Label: "nav.stories"}, {Path: "/subjects", Label: "nav.subjects"},
			{Path: "/media", Label: "nav.outlets"}, {Path: "/owners", Label: "nav.owners"}, {Path: "/search", Label: "nav.search"},
			{Path: "/sources", Label: "nav.sources"}, {Path: "/bot", Label: "nav.bot"}, {Path: "/docs", Label: "nav.api"},
		},
		Footer: []page.Link{{Path: "/desk", Label: "nav.desk"}},
	}
}
