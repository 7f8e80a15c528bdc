// Package registertest has the answers that every official source's client is tested against.
package registertest

import (
	"io"
	"net/http"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/kiosque/kiosque/internal/testkit/realfiles"
)

// Reply answers with a status and a body.
func Reply(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body) // the client under test reports what it got
	}
}

// CutOff sends a body that would be valid, having announced a longer one.
func CutOff(body string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Length", strconv.Itoa(len(body)+1))
		Reply(http.StatusOK, body)(w, r)
	}
}

// Sample answers with a source's captured file, and skips the test without it.
func Sample(t testing.TB, source, name string) http.HandlerFunc {
	t.Helper()
	path := filepath.Join(realfiles.Root(t), "official", source, name)
	return func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, path) }
}
