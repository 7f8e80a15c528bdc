package store

import (
	"context"
	"fmt"

	"github.com/uptrace/bun"

	"github.com/kiosque/kiosque/internal/store/pg"
	"github.com/kiosque/kiosque/internal/text"
)

// OwnerWords spells a name so that it can be sought as whole words.
func OwnerWords(name string) string {
	if name == "" {
		return ""
	}
	return "-" + text.Slug(name) + "-"
}

// OutletsOfOwner is SQL for the ids of an owner's outlets, given the placeholders of what was asked for
// and of its OwnerWords. An owner's slug means that owner alone, and anything else is sought as words.
func OutletsOfOwner(asked, words string) string {
	return `SELECT outlet_id FROM holdings WHERE slug = ` + asked + `
		UNION ALL SELECT outlet_id FROM profiles
		WHERE strpos(owner_words, ` + words + `) > 0 AND NOT EXISTS (SELECT FROM holdings WHERE slug = ` + asked + `)`
}

// filtersOutlets reports whether a query has a condition on outlets that its Outlets does not yet reflect.
func (query ArticleQuery) filtersOutlets() bool {
	return !query.outletsResolved && (query.Owner != "" || query.Unreserved)
}

// selectOutletsOf selects the ids of the outlets whose articles a query may return.
func selectOutletsOf(db pg.Reader, query ArticleQuery) *bun.SelectQuery {
	q := db.NewSelect().TableExpr("outlets AS o").ColumnExpr("o.id")
	if query.Outlets != nil {
		q.Where("o.id IN (?)", bun.List(query.Outlets))
	}
	if query.Owner != "" {
		q.Where("o.id IN ("+OutletsOfOwner("?0", "?1")+")", query.Owner, OwnerWords(query.Owner))
	}
	if query.Unreserved {
		q.Where(OutletTDM + " = 'none'")
	}
	return q
}

// ResolveOutlets returns a query for the same articles that names its outlets. Given their ids,
// PostgreSQL knows how many articles they have, and picks the right index.
func ResolveOutlets(ctx context.Context, db pg.Reader, query ArticleQuery) (ArticleQuery, error) {
	if !query.filtersOutlets() {
		return query, nil
	}
	var ids []int64
	if err := selectOutletsOf(db, query).Scan(ctx, &ids); err != nil {
		return query, fmt.Errorf("select outlets: %w", err)
	}
	query.Outlets, query.outletsResolved = pg.NotNull(ids), true
	return query, nil
}
