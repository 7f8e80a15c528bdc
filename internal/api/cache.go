package api

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"net/http"
	"strings"
	"time"

	"github.com/kiosque/kiosque/internal/press"
)

// crossOrigin lets any site's scripts read. Writes stay out of their reach, as does a token.
func crossOrigin(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		if isRead(r) || r.Method == http.MethodOptions {
			header.Set("Access-Control-Allow-Origin", "*")
			header.Set("Access-Control-Expose-Headers", "ETag, Retry-After, "+press.ReservationHeader)
		}
		if r.Method != http.MethodOptions {
			next.ServeHTTP(w, r)
			return
		}
		header.Set("Access-Control-Allow-Methods", "GET, HEAD")
		header.Set("Access-Control-Allow-Headers", "If-None-Match")
		header.Set("Access-Control-Max-Age", "86400")
		w.WriteHeader(http.StatusNoContent)
	})
}

func isRead(r *http.Request) bool { return r.Method == http.MethodGet || r.Method == http.MethodHead }

// revalidate gives each successful read an ETag, and answers 304 to a client that has it.
func revalidate(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !isRead(r) {
			next.ServeHTTP(w, r)
			return
		}
		held := &heldResponse{ResponseWriter: w, status: http.StatusOK}
		next.ServeHTTP(held, r)
		if held.status != http.StatusOK {
			w.WriteHeader(held.status)
			_, _ = held.body.WriteTo(w) // the client has gone
			return
		}
		w.Header().Set("ETag", entityTag(w.Header().Get(press.ReservationHeader), held.body.Bytes()))
		if w.Header().Get("Cache-Control") == "" {
			w.Header().Set("Cache-Control", cacheControl(r.URL.Path))
		}
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(held.body.Bytes()))
	})
}

// entityTag is weak, because it stands for the body whether or not that is compressed. It changes
// with the reservation, since a 304 cannot take a header away from a client's copy.
func entityTag(reservation string, body []byte) string {
	hash := sha256.New()
	_, _ = hash.Write([]byte(reservation)) // a hash takes anything
	_, _ = hash.Write(body)
	return `W/"` + base64.RawURLEncoding.EncodeToString(hash.Sum(nil)[:16]) + `"`
}

// cacheControl keeps copies for a minute at most, since an erasure or a correction must reach
// readers soon, and not at all where a client is watching for a change.
func cacheControl(path string) string {
	for _, live := range []string{"/v1/changes", "/v1/refreshes/", "/healthz", "/readyz"} {
		if strings.HasPrefix(path, live) {
			return "no-cache"
		}
	}
	return "public, max-age=60"
}

type heldResponse struct {
	http.ResponseWriter
	status int
	body   bytes.Buffer
}

func (h *heldResponse) WriteHeader(status int)      { h.status = status }
func (h *heldResponse) Write(p []byte) (int, error) { return h.body.Write(p) }
