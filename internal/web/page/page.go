// Package page is what all of Kiosque's pages share: the layout, the languages, the static
// files and the security headers.
//
// A package that serves pages embeds these files and hands them to [New]:
//
//	templates/NAME.html  a page: defines "title" and "main", and may define "head" and "description"
//	partials/*.html      definitions that all its pages can use
//	messages/fr.toml     its messages, added to the shared ones; likewise en.toml
//	static/*             its assets; every page links the stylesheets among them
//
// Besides its own functions, a template can call:
//
//	t KEY [NAME VALUE]...      a message; see [Locale.Message]. One [Args] may replace the pairs
//	has KEY                    whether there is such a message
//	number, duration           a figure in the page's language
//	date, clock, datetime      a time.Time, in Paris time
//	stamp                      a time.Time, for the datetime attribute
//	asset NAME                 the address of a static file
//	lang                       "fr" or "en"
//
// static/base.css styles plain elements, and lists the classes that pages can use.
package page

import (
	"cmp"
	"embed"
	"fmt"
	"html/template"
	"io/fs"
	"log/slog"
	"maps"
	"path"
	"strings"
	"time"
)

//go:embed layout.html templates messages static
var shared embed.FS

// Link is an entry of the navigation.
type Link struct {
	Path  string
	Label string // the key of a message
}

// Config describes a set of pages.
type Config struct {
	Files fs.FS
	// SiteName is on the masthead and in the titles. It is Kiosque if empty.
	SiteName string
	// Public pages have a canonical address and Open Graph tags. That address starts with PublicURL, or else
	// with the host that the reader asked for, and keeps only these Parameters.
	Public     bool
	PublicURL  string
	Parameters []string
	// Scripts names the static files that every page runs.
	Scripts []string
	Nav     []Link
	Footer  []Link
	// Home is where the masthead leads. If it is empty, the masthead is not a link.
	Home string
	// Funcs, if set, gives the templates more functions. It is called once for each language.
	Funcs  func(*Locale) template.FuncMap
	Logger *slog.Logger
}

// Set is one package's pages, ready to render. It is safe for concurrent use.
type Set struct {
	config   Config
	assets   assets
	editions map[Language]edition
}

// edition is a set's pages in one language.
type edition struct {
	locale *Locale
	pages  map[string]*template.Template
}

// New reads a set's files.
func New(config Config) (*Set, error) {
	config.Logger = cmp.Or(config.Logger, slog.Default())
	config.SiteName = cmp.Or(config.SiteName, "Kiosque")
	assets, err := readAssets(shared, config.Files)
	if err != nil {
		return nil, err
	}
	set := &Set{config: config, assets: assets, editions: map[Language]edition{}}
	for _, language := range Languages() {
		locale, err := readLocale(language, shared, config.Files)
		if err != nil {
			return nil, err
		}
		pages, err := set.parsePages(locale)
		if err != nil {
			return nil, err
		}
		set.editions[language] = edition{locale, pages}
	}
	return set, nil
}

// Must is for embedded files, where an error from [New] is a bug that any test reveals.
func Must(set *Set, err error) *Set {
	if err != nil {
		panic(err)
	}
	return set
}

func (s *Set) parsePages(locale *Locale) (map[string]*template.Template, error) {
	pages := map[string]*template.Template{}
	for _, files := range []fs.FS{shared, s.config.Files} {
		for _, name := range glob(files, "templates/*.html") {
			page, err := template.New("layout.html").Option("missingkey=error").Funcs(s.funcs(locale)).ParseFS(shared, "layout.html")
			if err == nil {
				page, err = page.ParseFS(files, append(glob(files, "partials/*.html"), name)...)
			}
			if err != nil {
				return nil, fmt.Errorf("read %s: %w", name, err)
			}
			pages[strings.TrimSuffix(path.Base(name), ".html")] = page
		}
	}
	return pages, nil
}

func (s *Set) funcs(locale *Locale) template.FuncMap {
	funcs := template.FuncMap{
		"t": locale.translate, "has": locale.Has, "number": locale.anyNumber, "duration": locale.Duration,
		"date": locale.Date, "clock": locale.Clock, "datetime": locale.DateTime,
		"stamp": func(t time.Time) string { return t.UTC().Format(time.RFC3339) },
		"asset": s.assets.address,
		"lang":  func() Language { return locale.Language },
	}
	if s.config.Funcs != nil {
		maps.Copy(funcs, s.config.Funcs(locale))
	}
	return funcs
}

func glob(files fs.FS, pattern string) []string {
	names, _ := fs.Glob(files, pattern) // fails only on a malformed pattern
	return names
}
