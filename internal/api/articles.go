package api

import (
	"context"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
)

func (s *server) articleRoutes() {
	route(s, read("list-articles", "/v1/articles", "Articles", "List articles, newest first"), s.listArticles)
	route(s, read("get-article", "/v1/articles/{id}", "Articles", "Get an article"), s.getArticle)
}

// ArticleFilter is the parameters that select articles.
type ArticleFilter struct {
	Media   []string         `query:"media,explode" example:"courrier-du-levant" doc:"Outlets' slugs, 200 at most. Repeat the parameter, or separate them with commas."`
	Owner   string           `query:"owner" maxLength:"200" doc:"An owner's slug, or else whole words of a name anywhere in the outlet's ownership chain." example:"Sablier"`
	Section sectionParameter `query:"section"`
	Subject int64            `query:"subject" minimum:"1" doc:"A subject's id."`
	TDM     press.TDMState   `query:"tdm" enum:"none" doc:"none keeps only what may be mined: it leaves out reserved and unknown."`
	Search  string           `query:"q" maxLength:"300" doc:"French words, whatever their accents and endings; \"a phrase\", or, and -word also work." example:"empecher"`
	Since   string           `query:"since" doc:"From this time (RFC 3339) or day (UTC), included." example:"2026-01-31"`
	Until   string           `query:"until" doc:"Before this time (RFC 3339), or to the end of this day (UTC)."`
}

// sectionParameter is a section, in a query.
type sectionParameter press.Section

// Schema implements huma.SchemaProvider.
func (sectionParameter) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{Type: huma.TypeString, Enum: enumOf(press.Sections())}
}

const maxFilteredOutlets = 200

// slugs returns the outlets that the filter names, whether repeated or separated by commas.
func (filter ArticleFilter) slugs() []string {
	return strings.FieldsFunc(strings.Join(filter.Media, ","), func(r rune) bool { return r == ',' || r == ' ' })
}

type articlesQuery struct {
	ArticleFilter
	Paging
}

func (s *server) listArticles(ctx context.Context, in *articlesQuery) (List[press.Article], error) {
	query, err := s.articleQuery(ctx, in.ArticleFilter)
	if err != nil {
		return List[press.Article]{}, err
	}
	placeOf := func(a press.Article) store.ArticleCursor {
		return store.ArticleCursor{ListedAt: a.ListedAt.Time, ID: a.ID}
	}
	return paged(in.Paging, placeOf, func(after store.ArticleCursor, limit int) ([]press.Article, error) {
		query.After, query.Limit = after, limit
		return store.Articles(ctx, s.Store, query)
	})
}

// IDPath names something by its number in a path.
type IDPath struct {
	ID int64 `path:"id" example:"42"`
}

func (s *server) getArticle(ctx context.Context, in *IDPath) (press.Article, error) {
	return store.Article(ctx, s.Store, in.ID, store.WithoutHidden)
}

func (s *server) articleQuery(ctx context.Context, filter ArticleFilter) (query store.ArticleQuery, err error) {
	query.Search = strings.TrimSpace(filter.Search)
	query.Owner = strings.TrimSpace(filter.Owner)
	query.Section = press.Section(filter.Section)
	query.Subject = filter.Subject
	query.Unreserved = filter.TDM == press.TDMNone
	if query.Since, err = parseBound("since", filter.Since, 0); err != nil {
		return query, err
	}
	if query.Until, err = parseBound("until", filter.Until, press.Day); err != nil {
		return query, err
	}
	slugs := filter.slugs()
	if len(slugs) > maxFilteredOutlets {
		return query, press.Invalidf("media takes %d slugs at most", maxFilteredOutlets)
	}
	for _, slug := range slugs {
		outlet, err := store.PresentOutlet(ctx, s.Store, slug)
		if err != nil {
			return query, err
		}
		query.Outlets = append(query.Outlets, outlet.ID)
	}
	return store.ResolveOutlets(ctx, s.Store, query)
}

// parseBound reads a time, or a day, to whose start it adds intoDay.
func parseBound(name, value string, intoDay time.Duration) (time.Time, error) {
	if value == "" {
		return time.Time{}, nil
	}
	if day, err := time.Parse(time.DateOnly, value); err == nil {
		return day.Add(intoDay), nil
	}
	// An offset's plus sign arrives as a space when the client did not escape it.
	instant, err := time.Parse(time.RFC3339, strings.ReplaceAll(value, " ", "+"))
	if err != nil {
		return instant, press.Invalidf("%s must be a time such as 2026-01-31T08:00:00Z, or a day such as 2026-01-31", name)
	}
	return instant, nil
}
