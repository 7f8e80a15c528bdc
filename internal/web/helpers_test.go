package web

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/kiosque/kiosque/internal/rig"
	"github.com/kiosque/kiosque/internal/web/page/pagetest"
)

// pagesOf mounts the pages over a rig, with its settings unless they are changed.
func pagesOf(r *rig.Rig, changes ...func(*Config)) http.Handler {
	config := Config{Store: r.Store, Conduct: r.Gate.Conduct(), Logger: slog.New(slog.NewTextHandler(r.T.Output(), nil))}
	for _, change := range changes {
		change(&config)
	}
	mux := http.NewServeMux()
	Mount(mux, config)
	return mux
}

func answer(t *testing.T, pages http.Handler, method, target string) *httptest.ResponseRecorder {
	recorder := httptest.NewRecorder()
	pages.ServeHTTP(recorder, httptest.NewRequestWithContext(t.Context(), method, target, nil))
	return recorder
}

func wantText(t *testing.T, element pagetest.Document, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(element.Text(), part) {
			t.Errorf("%q is missing from: %s", part, element.Text())
		}
	}
}

func wantNoText(t *testing.T, element pagetest.Document, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(element.Text(), part) {
			t.Errorf("%q should not be in: %s", part, element.Text())
		}
	}
}
