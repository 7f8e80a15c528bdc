package store

import (
	"context"

	"github.com/uptrace/bun"

	"github.com/kiosque/kiosque/internal/store/pg"
)

// whereFound keeps the articles, as a, that a search finds.
func whereFound(q *bun.SelectQuery, words string) {
	q.Where("a.words @@ websearch_to_tsquery('french', fold(?))", words)
}

// resolveSearch returns a query for the same page that is quick to read.
func resolveSearch(_ context.Context, _ pg.Reader, query ArticleQuery) (ArticleQuery, error) {
	return query, nil
}
