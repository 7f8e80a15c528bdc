package page

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"github.com/kiosque/kiosque/internal/press"
)

// Images may come from anywhere, because those of articles stay on their publishers' servers.
const contentSecurityPolicy = "default-src 'none'; style-src 'self'; script-src 'self'; connect-src 'self'; " +
	"img-src 'self' https: http:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

func secure(header http.Header) {
	header.Set("Content-Security-Policy", contentSecurityPolicy)
	// Not no-referrer, which would blank the Origin header that protects forms.
	header.Set("Referrer-Policy", "same-origin")
	header.Set("X-Content-Type-Options", "nosniff")
}

// frame is what the layout shows around a page.
type frame struct {
	SiteName, Home string
	Canonical      string // empty for a page that is not to be shared
	Reserved       bool   // the page carries the text of an outlet that reserves mining
	Scripts        []string
	Stylesheets    []string
	Nav, Languages []choice
	Footer         []Link
	Data           any
}

type choice struct {
	Address, Label string
	Current        bool
}

// Locale returns the language that a request is answered in.
func (s *Set) Locale(r *http.Request) *Locale { return s.editions[languageOf(r)].locale }

// Render answers with templates/NAME.html, whose blocks get data. If the template fails, none
// of it is sent. A Cache-Control header that the caller has set is kept.
func (s *Set) Render(w http.ResponseWriter, r *http.Request, status int, name string, data any) {
	if err := s.render(w, r, status, name, data); err != nil {
		s.Fail(w, r, err)
	}
}

// Fail logs err and answers with an error page that does not reveal it.
func (s *Set) Fail(w http.ResponseWriter, r *http.Request, err error) {
	if errors.Is(r.Context().Err(), context.DeadlineExceeded) {
		s.config.Logger.WarnContext(r.Context(), "a page reached its time limit", "route", r.Pattern)
		s.Error(w, r, http.StatusServiceUnavailable)
		return
	}
	if r.Context().Err() == nil { // a reader who left is no fault of ours
		// The pattern, since a path may hold a secret.
		s.config.Logger.ErrorContext(r.Context(), "page failed", "route", r.Pattern, "error", err)
	}
	s.Error(w, r, http.StatusInternalServerError)
}

// NotFound answers with the 404 page.
func (s *Set) NotFound(w http.ResponseWriter, r *http.Request) { s.Error(w, r, http.StatusNotFound) }

// Error answers with the page for an error status, worded by error.STATUS.title and .text if there are such messages.
func (s *Set) Error(w http.ResponseWriter, r *http.Request, status int) {
	problem := struct {
		Status int
		Key    string
	}{status, "error." + strconv.Itoa(status)}
	if !s.Locale(r).Has(problem.Key + ".title") {
		problem.Key = "error." + strconv.Itoa(status/100*100)
	}
	if err := s.render(w, r, status, "error", problem); err != nil {
		s.config.Logger.ErrorContext(r.Context(), "error page failed", "error", err)
		http.Error(w, http.StatusText(status), status)
	}
}

// MountNotFound gives the 404 page to whatever mux has no other route for. Call it once for a mux.
func (s *Set) MountNotFound(mux *http.ServeMux) {
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		// A route for everything also catches what the mux would have answered with 405.
		if strings.HasPrefix(patternFor(mux, r.URL.Path), "GET ") {
			w.Header().Set("Allow", "GET, HEAD")
			s.Error(w, r, http.StatusMethodNotAllowed)
			return
		}
		s.NotFound(w, r)
	})
}

func (s *Set) render(w http.ResponseWriter, r *http.Request, status int, name string, data any) error {
	language := languageOf(r)
	page, ok := s.editions[language].pages[name]
	if !ok {
		return fmt.Errorf("no template %q", name)
	}
	var body bytes.Buffer
	frame := s.frame(r, language, data)
	if s.config.Public && status == http.StatusOK {
		frame.Canonical = s.canonical(r)
	}
	if err := page.Execute(&body, frame); err != nil {
		return err
	}
	header := w.Header()
	secure(header)
	header.Set("Content-Type", "text/html; charset=utf-8")
	header.Set("Content-Language", string(language))
	if frame.Reserved {
		header.Set(press.ReservationHeader, "1")
	}
	header.Add("Vary", "Accept-Language, Cookie")
	if header.Get("Cache-Control") == "" {
		header.Set("Cache-Control", "private, no-cache")
	}
	rememberLanguage(w, r)
	w.WriteHeader(status)
	_, _ = w.Write(typeset(body.Bytes())) // fails only if the reader has left
	return nil
}

func (s *Set) frame(r *http.Request, current Language, data any) frame {
	f := frame{
		SiteName: s.config.SiteName, Home: s.config.Home, Footer: s.config.Footer,
		Stylesheets: s.assets.stylesheets(), Scripts: s.config.Scripts,
		Data: data, Reserved: press.CarriesReserved(data),
	}
	section := s.sectionOf(r.URL.Path)
	for _, link := range s.config.Nav {
		f.Nav = append(f.Nav, choice{link.Path, link.Label, link.Path == section})
	}
	query := r.URL.Query()
	for _, language := range Languages() {
		query.Set(languageKey, string(language))
		f.Languages = append(f.Languages, choice{"?" + query.Encode(), string(language), language == current})
	}
	return f
}

// sectionOf returns the longest path of the navigation that leads to path.
func (s *Set) sectionOf(path string) (section string) {
	for _, link := range s.config.Nav {
		if strings.HasPrefix(path+"/", link.Path+"/") && len(link.Path) > len(section) {
			section = link.Path
		}
	}
	return section
}
