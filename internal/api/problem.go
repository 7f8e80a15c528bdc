package api

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/text"
	"github.com/kiosque/kiosque/internal/traffic"
)

const problemType = "application/problem+json"

// problem maps an error to its status, and keeps our own faults' details in the log.
func (s *server) problem(ctx context.Context, op huma.Operation, err error) error {
	if status, ok := errors.AsType[huma.StatusError](err); ok {
		return status
	}
	switch {
	case errors.Is(err, press.ErrInvalid):
		return huma.Error422UnprocessableEntity(err.Error())
	case errors.Is(err, press.ErrNotFound):
		return huma.Error404NotFound(err.Error())
	case errors.Is(err, press.ErrConflict):
		return huma.Error409Conflict(err.Error())
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		s.Logger.Warn("a request reached its time limit", "operation", op.OperationID)
		return huma.Error503ServiceUnavailable(fmt.Sprintf("this took over %s: narrow it, with since, until or media", traffic.TimeLimit))
	}
	if ctx.Err() == nil {
		s.Logger.Error("cannot answer a request", "operation", op.OperationID, "error", err)
	}
	return huma.Error500InternalServerError("the server's log gives the cause")
}

func writeProblem(w http.ResponseWriter, status int, detail string) {
	w.Header().Set("Content-Type", problemType)
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(huma.NewError(status, detail)) // the client has gone
}

// problemsFor answers with a problem, not the mux's plain text, when no route matches.
func problemsFor(routes *http.ServeMux) http.Handler {
	methods := []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, pattern := routes.Handler(r); pattern != "" {
			routes.ServeHTTP(w, r)
			return
		}
		var allowed []string
		for _, method := range methods {
			if _, pattern := routes.Handler(&http.Request{Method: method, URL: r.URL, Host: r.Host}); pattern != "" {
				allowed = append(allowed, method)
			}
		}
		if len(allowed) == 0 {
			writeProblem(w, http.StatusNotFound, "no such route; /openapi.json lists them")
			return
		}
		w.Header().Set("Allow", strings.Join(allowed, ", "))
		writeProblem(w, http.StatusMethodNotAllowed, "this route takes "+strings.Join(allowed, " or "))
	})
}

// cleanInput refuses an address that PostgreSQL could not take as text.
func cleanInput(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Content-Type-Options", "nosniff")
		decoded, err := url.PathUnescape(r.URL.RequestURI())
		if err != nil || !text.Storable(decoded) {
			writeProblem(w, http.StatusBadRequest, "the address must be percent-encoded UTF-8, with no NUL")
			return
		}
		next.ServeHTTP(w, r)
	})
}
