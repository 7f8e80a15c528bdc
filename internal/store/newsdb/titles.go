package newsdb

import (
	"context"
	"fmt"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/dialect/pgdialect"

	"github.com/kiosque/kiosque/internal/news/headline"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// newestOf selects the articles that each group received last, up to a limit for each: their
// group_id, id, outlet_id, title, genre and listed_at.
func newestOf(db pg.Reader, kind groupKind, groups []int64, shown store.ArticleQuery, limit int) *bun.SelectQuery {
	newest := store.SelectArticles(db, shown).ColumnExpr(titleColumns).
		Join(kind.sql("JOIN {group}_articles m ON m.article_id = a.id")).Where(kind.sql("m.{group}_id = group_id")).
		OrderExpr("m.article_id DESC").Limit(int64(limit))
	return db.NewSelect().ColumnExpr("group_id, newest.*").
		TableExpr("(SELECT DISTINCT unnest(?::bigint[])) AS groups (group_id), LATERAL (?) AS newest", pgdialect.Array(groups), newest)
}

const titleColumns = "a.id, a.outlet_id, a.title, a.genre, a.listed_at"

// titlesOf reads the articles of a statement that selects titleColumns.
func titlesOf(ctx context.Context, db pg.Reader, articles *bun.SelectQuery) ([]headline.Article, error) {
	var titles []headline.Article
	err := db.NewSelect().NewRaw(`
		SELECT a.id, a.outlet_id AS outlet, a.title, a.genre, a.listed_at AS at, p.main_owner ->> 'slug' AS owner,
			(SELECT story_id FROM story_articles WHERE article_id = a.id) AS story,
			(SELECT subject_id FROM subject_articles WHERE article_id = a.id) AS subject,
			(SELECT true FROM article_copies WHERE article_id = a.id) AS copy
		FROM (?) AS a LEFT JOIN profiles p ON p.outlet_id = a.outlet_id`, articles).Scan(ctx, &titles)
	if err != nil {
		return nil, fmt.Errorf("read titles: %w", err)
	}
	return titles, nil
}
