package api

import (
	"context"
	"strings"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers/assemblee"
	"github.com/kiosque/kiosque/internal/store/pg"
	"github.com/kiosque/kiosque/internal/store/registerdb"
)

const assembleeTag = "Assemblée nationale"

type recordsQuery struct {
	Search string `query:"q" maxLength:"200" doc:"Part of a name or a title."`
	Paging
}

// RecordPath names one of the Assemblée's records in a path.
type RecordPath struct {
	ID string `path:"id" doc:"The Assemblée's own identifier."`
}

type photo struct {
	ContentType  string `header:"Content-Type"`
	CacheControl string `header:"Cache-Control"`
	Body         []byte
}

func (s *server) assembleeRoutes() {
	recordRoutes(s, "deputies", "deputy", "by name", s.deputies, func(d assemblee.Deputy) string { return d.ID })
	recordRoutes(s, "votes", "vote", "newest first", registerdb.Votes, func(v assemblee.Vote) string { return v.ID })
	recordRoutes(s, "laws", "law", "the last tabled first", registerdb.Laws, func(l assemblee.Law) string { return l.ID })
	register(s, read("get-photo", "/v1/assemblee/deputies/{id}/photo", assembleeTag, "Get a deputy's official photo"),
		func(ctx context.Context, in *RecordPath) (*photo, error) {
			image, err := registerdb.Photo(ctx, s.Store, in.ID)
			return &photo{ContentType: "image/jpeg", CacheControl: "public, max-age=86400", Body: image}, err
		})
}

func (s *server) deputies(ctx context.Context, db pg.Reader, query registerdb.RecordQuery) ([]assemblee.Deputy, error) {
	deputies, err := registerdb.Deputies(ctx, db, query)
	for i, deputy := range deputies {
		if deputy.Photo != "" {
			deputies[i].Photo = press.Text(strings.TrimRight(s.BaseURL, "/")) + deputy.Photo
		}
	}
	return deputies, err
}

// recordRoutes adds the list of a kind of record, and the route for one of them.
func recordRoutes[T any](s *server, many, one, order string, find func(context.Context, pg.Reader, registerdb.RecordQuery) ([]T, error), idOf func(T) string) {
	list := read("list-"+many, "/v1/assemblee/"+many, assembleeTag, "List "+many+", "+order)
	list.Description = "Source: Assemblée nationale, Licence Ouverte. /v1/sources gives the date of the last reading."
	route(s, list, func(ctx context.Context, in *recordsQuery) (List[T], error) {
		return paged(in.Paging, idOf, func(after string, limit int) ([]T, error) {
			return find(ctx, s.Store, registerdb.RecordQuery{Search: in.Search, After: after, Limit: limit})
		})
	})
	route(s, read("get-"+one, "/v1/assemblee/"+many+"/{id}", assembleeTag, "Get a "+one), func(ctx context.Context, in *RecordPath) (record T, err error) {
		found, err := find(ctx, s.Store, registerdb.RecordQuery{ID: in.ID, Limit: 1})
		if err == nil && len(found) == 0 {
			err = press.NotFoundf("no %s has the id %q", one, in.ID)
		}
		if err != nil {
			return record, err
		}
		return found[0], nil
	})
}
