// Package api serves the JSON API and its OpenAPI document.
package api

import (
	"context"
	"log/slog"
	"net/http"
	"reflect"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
)

// Config is what the API needs.
type Config struct {
	Store   *store.Store
	Logger  *slog.Logger
	Version string
}

type server struct {
	Config
	api huma.API
}

// Mount adds the API's routes to a mux.
func Mount(mux *http.ServeMux, config Config) {
	routes := http.NewServeMux()
	s := &server{Config: config, api: humago.New(routes, openAPIConfig(config.Version))}
	s.mediaRoutes()
	s.articleRoutes()
	s.healthRoutes()
	s.api.OpenAPI().Components.Schemas.Map()["StatusDetail"].Nullable = true

	handler := cleanInput(problemsFor(routes))
	for _, pattern := range []string{"/v1/", "/openapi.json", "/healthz"} {
		mux.Handle(pattern, handler)
	}
}

func openAPIConfig(version string) huma.Config {
	config := huma.DefaultConfig("Kiosque", version)
	config.Info.Description = "Articles and sourced fact sheets of the French press. " +
		"Times are RFC 3339 in UTC, and what is not known is null."
	// By default huma adds $schema to every body, and serves docs that load from a CDN.
	config.CreateHooks, config.SchemasPath, config.DocsPath = nil, "", ""
	schemas := config.Components.Schemas
	schemas.RegisterTypeAlias(reflect.TypeFor[press.Time](), reflect.TypeFor[*time.Time]())
	schemas.RegisterTypeAlias(reflect.TypeFor[press.Text](), reflect.TypeFor[*string]())
	return config
}

// reply is a response that is only a body.
type reply[T any] struct{ Body T }

// route registers an operation whose handler returns a body, and errors of press's kinds.
func route[In, Out any](s *server, op huma.Operation, handle func(context.Context, *In) (Out, error)) {
	huma.Register(s.api, op, func(ctx context.Context, in *In) (*reply[Out], error) {
		out, err := handle(ctx, in)
		if err != nil {
			return nil, s.problem(ctx, op, err)
		}
		return &reply[Out]{out}, nil
	})
}

func read(id, path, tag, summary string) huma.Operation {
	return huma.Operation{OperationID: id, Method: http.MethodGet, Path: path, Tags: []string{tag}, Summary: summary}
}
