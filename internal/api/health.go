package api

import "context"

// Health is the answer of a check that passed.
type Health struct {
	Status string `json:"status" example:"ok"`
}

func (s *server) healthRoutes() {
	route(s, read("liveness", "/healthz", "Operation", "Check that the process is alive"),
		func(context.Context, *struct{}) (Health, error) { return Health{"ok"}, nil })
}
