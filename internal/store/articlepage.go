package store

import (
	"context"
	"fmt"

	"github.com/kiosque/kiosque/internal/store/pg"
)

// PreviousCursor returns the cursor of the page that ends at query.After, for pages of a given size.
// That of the first page is zero.
func PreviousCursor(ctx context.Context, db pg.Reader, query ArticleQuery, size int64) (ArticleCursor, error) {
	query, err := ResolveOutlets(ctx, db, query)
	if err != nil {
		return ArticleCursor{}, err
	}
	// Only the pages already read match. Ordering by an expression has them sorted, where the planner
	// would walk the index of dates in search of a rare word.
	var found []ArticleCursor
	err = SelectArticles(db, query).ColumnExpr("a.listed_at, a.id").
		Where("(a.listed_at, a.id) >= (?, ?)", query.After.ListedAt, query.After.ID).
		OrderExpr("a.listed_at + interval '0', a.id").Offset(size).Limit(1).Scan(ctx, &found)
	if err != nil {
		return ArticleCursor{}, fmt.Errorf("find the previous page: %w", err)
	}
	if len(found) == 0 {
		return ArticleCursor{}, nil
	}
	return found[0], nil
}
