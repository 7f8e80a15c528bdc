package fakepress

import (
	"io"
	"net/http"
)

// Text answers with plain text, such as a robots.txt.
func Text(body string) http.Handler { return Content("text/plain; charset=utf-8", body) }

// JSON answers with a JSON document, such as a tdmrep.json.
func JSON(body string) http.Handler { return Content("application/json", body) }

// HTML answers with a page.
func HTML(body string) http.Handler { return Content("text/html; charset=utf-8", body) }

// Content answers with a body of any type.
func Content(contentType, body string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", contentType)
		_, _ = io.WriteString(w, body) // the bot hangs up early by design
	})
}

// Status answers with no body. Headers are given as name, value, name, value.
func Status(code int, headerPairs ...string) http.Handler {
	var h http.Handler = http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code) })
	for i := len(headerPairs); i > 0; i -= 2 {
		h = WithHeader(h, headerPairs[i-2], headerPairs[i-1])
	}
	return h
}

// Redirect answers with a Location header, exactly as given.
func Redirect(code int, to string) http.Handler { return Status(code, "Location", to) }

// WithHeader adds a header to the answers of h.
func WithHeader(h http.Handler, name, value string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Add(name, value)
		h.ServeHTTP(w, r)
	})
}
