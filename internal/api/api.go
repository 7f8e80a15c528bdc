// Package api serves the JSON API and its OpenAPI document.
package api

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"
	"github.com/klauspost/compress/gzhttp"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/store/pg"
	"github.com/kiosque/kiosque/internal/traffic"
)

// Config is what the API needs.
type Config struct {
	// Surveyor reads the address of an outlet that an editor adds.
	Surveyor editor.Surveyor
	// Store only reads. Every write goes through Editors.
	Store   pg.Reader
	Editors editor.Team
	Logger  *slog.Logger
	Version string
	// SiteName is the name on the Atom feeds.
	SiteName string
	// BaseURL is where clients reach this server, for the addresses that point back at it.
	BaseURL string
	// Limiter, if set, shares the server's time among public reads.
	Limiter *traffic.Limiter
	// CheckStorage, if set, keeps /readyz from passing while the database cannot store anything.
	CheckStorage func(context.Context) error
}

type server struct {
	Config
	api huma.API
}

// Mount adds the API's routes to a mux.
func Mount(mux *http.ServeMux, config Config) {
	config.SiteName = cmp.Or(config.SiteName, "Kiosque")
	routes := http.NewServeMux()
	s := &server{Config: config, api: humago.New(routes, openAPIConfig(config.Version))}
	s.api.UseMiddleware(s.admit, s.authenticate)
	s.mediaRoutes()
	s.ownerRoutes()
	s.lookupRoutes()
	s.articleRoutes()
	s.frontRoutes()
	s.storyRoutes()
	s.curationRoutes()
	s.subjectListRoutes()
	s.seriesRoutes()
	s.subscriptionRoutes()
	s.changeRoutes()
	s.outletRoutes()
	s.feedRoutes()
	s.factRoutes()
	s.refreshRoutes()
	s.recordRoutes()
	s.publisherRoutes()
	s.sourceRoutes()
	s.catalogRoutes()
	s.decisionRoutes()
	s.ownerEditRoutes()
	s.decisionListRoutes()
	s.assembleeRoutes()
	s.healthRoutes()
	finishSchemas(s.api.OpenAPI())
	routes.Handle("GET /docs", docsPage(s.api.OpenAPI(), config.SiteName))

	handler := gzhttp.GzipHandler(cleanInput(crossOrigin(revalidate(problemsFor(routes)))))
	for _, pattern := range []string{"/v1/", "/openapi.json", "/docs", "/healthz", "/readyz"} {
		mux.Handle(pattern, handler)
	}
}

// reply is a response that is only a body.
type reply[T any] struct{ Body T }

// located is a response that says where to find what the request made.
type located[T any] struct {
	Status   int
	Location string `header:"Location"`
	Body     T
}

// register adds an operation whose handler returns errors of press's kinds.
func register[In, Out any](s *server, op huma.Operation, handle func(context.Context, *In) (*Out, error)) {
	huma.Register(s.api, op, func(ctx context.Context, in *In) (*Out, error) {
		out, err := handle(ctx, in)
		if err != nil {
			return nil, s.problem(ctx, op, err)
		}
		return out, nil
	})
}

// route adds an operation that answers with a body.
func route[In, Out any](s *server, op huma.Operation, handle func(context.Context, *In) (Out, error)) {
	register(s, op, func(ctx context.Context, in *In) (*reply[Out], error) {
		out, err := handle(ctx, in)
		return &reply[Out]{out}, err
	})
}

// action adds an operation that answers 204.
func action[In any](s *server, op huma.Operation, handle func(context.Context, *In) error) {
	register(s, op, func(ctx context.Context, in *In) (*struct{}, error) { return &struct{}{}, handle(ctx, in) })
}

// read describes a public operation.
func read(id, path, tag, summary string) huma.Operation {
	return huma.Operation{OperationID: id, Method: http.MethodGet, Path: path, Tags: []string{tag}, Summary: summary}
}

// redirecting documents that an operation on something that was merged redirects.
func redirecting(op huma.Operation) huma.Operation {
	if op.Responses == nil {
		op.Responses = map[string]*huma.Response{}
	}
	op.Responses["301"] = &huma.Response{Description: "It was merged into the one at Location."}
	return op
}

// forEditors describes an operation that takes a token.
func forEditors(id, method, path, tag, summary string) huma.Operation {
	op := read(id, path, tag, summary)
	op.Method, op.Security = method, []map[string][]string{{tokenScheme: {}}}
	op.MaxBodyBytes, op.Errors = maxBodyBytes, []int{http.StatusUnauthorized, http.StatusNotFound}
	return op
}

const maxBodyBytes = 1 << 20
