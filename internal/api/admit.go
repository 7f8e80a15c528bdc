package api

import (
	"fmt"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/kiosque/kiosque/internal/traffic"
)

// coveragePath begins the routes that add up all that a search finds.
const coveragePath = "/v1/coverage"

// admit gives a public read its turn and its time limit. Editors' operations and health checks wait for nobody.
// The turn does not last while a slow client downloads, since revalidate holds the answer until then.
func (s *server) admit(ctx huma.Context, next func(huma.Context)) {
	if op := ctx.Operation(); len(op.Security) > 0 || slices.Contains(op.Tags, healthTag) {
		next(ctx)
		return
	}
	r, _ := humago.Unwrap(ctx)
	scope := traffic.Bounded
	if strings.HasPrefix(ctx.Operation().Path, coveragePath) {
		scope = traffic.Sweeping
	}
	limited, done, refusal := s.Limiter.Admit(r, scope)
	if refusal != nil {
		ctx.SetHeader("Retry-After", refusal.RetryAfter())
		detail := fmt.Sprintf("too many requests, or too costly: ask again in %s s, one request at a time", refusal.RetryAfter())
		_ = huma.WriteErr(s.api, ctx, refusal.Status, detail) // fails only if the client has gone
		return
	}
	defer done()
	next(huma.WithContext(ctx, limited))
}
