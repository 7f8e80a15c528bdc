package api

import (
	"context"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/registerdb"
)

func (s *server) sourceRoutes() {
	route(s, read("list-sources", "/v1/sources", "Sources", "List the public sources, with their licence and state"),
		func(ctx context.Context, in *Paging) (List[press.Source], error) {
			sources, err := registerdb.Sources(ctx, s.Store)
			if err != nil {
				return List[press.Source]{}, err
			}
			return pagedInMemory(*in, sources, func(source press.Source) press.SourceName { return source.Name })
		})
}
