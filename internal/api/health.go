package api

import (
	"context"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/kiosque/kiosque/internal/store/pg"
)

const healthTag = "Operation"

// Health is the answer of a check that passed.
type Health struct {
	Status string `json:"status" example:"ok"`
}

func (s *server) healthRoutes() {
	route(s, read("liveness", "/healthz", healthTag, "Check that the process is alive"),
		func(context.Context, *struct{}) (Health, error) { return Health{"ok"}, nil })
	route(s, read("readiness", "/readyz", healthTag, "Check that the database answers and can store"), s.ready)
}

func (s *server) ready(ctx context.Context, _ *struct{}) (Health, error) {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	if err := pg.Ping(ctx, s.Store); err != nil {
		return Health{}, huma.Error503ServiceUnavailable("the database does not answer")
	}
	if s.CheckStorage != nil && s.CheckStorage(ctx) != nil {
		return Health{}, huma.Error503ServiceUnavailable("the database cannot store anything: its disk may be full, or it may be read-only")
	}
	return Health{"ok"}, nil
}
