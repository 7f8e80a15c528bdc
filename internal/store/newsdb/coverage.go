package newsdb

import (
	"context"
	"fmt"

	"github.com/uptrace/bun"

	"github.com/kiosque/kiosque/internal/news"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// MaxCovered is the most articles whose coverage is worked out, which bounds what anybody can make it cost.
const MaxCovered = 100_000

// Coverage returns who published a query's articles. The query's limit bounds the articles that
// are listed, not those that are counted.
func Coverage(ctx context.Context, db pg.Reader, query store.ArticleQuery) (news.Coverage, error) {
	found, err := store.CountArticlesUpTo(ctx, db, query, MaxCovered)
	if err != nil {
		return news.Coverage{}, err
	}
	if found.More {
		return news.Coverage{}, press.Invalidf("this finds over %d articles: add a word, or narrow it with since, until or media", MaxCovered)
	}
	shares, err := shares(ctx, db, store.SelectArticles(db, query).ColumnExpr("0 AS subject, a.outlet_id, a.listed_at"))
	if err != nil {
		return news.Coverage{}, err
	}
	reach := news.ReachOf(pg.NotNull(shares[0]))
	articles, err := store.Articles(ctx, db, query)
	if err != nil {
		return news.Coverage{}, err
	}
	comparison, err := Compare(ctx, db, query)
	return news.Coverage{Reach: reach, Articles: reach.Cover(articles), Comparison: comparison}, err
}

// shares counts rows of (subject, outlet_id, listed_at), and returns each subject's outlets.
func shares(ctx context.Context, db pg.Reader, articles *bun.SelectQuery) (map[int64][]news.CoveringOutlet, error) {
	var rows []struct {
		Subject int64
		news.CoveringOutlet
	}
	err := db.NewSelect().NewRaw(`
		SELECT subject, o.slug AS media, o.name, p.main_owner AS final_owner, article_count, first_at, last_at
		FROM (
			SELECT subject, outlet_id, count(*) AS article_count, min(listed_at) AS first_at, max(listed_at) AS last_at
			FROM (?) AS selected GROUP BY subject, outlet_id
		) AS share JOIN outlets o ON o.id = share.outlet_id LEFT JOIN profiles p ON p.outlet_id = o.id
		ORDER BY first_at, o.slug`, articles).Scan(ctx, &rows)
	if err != nil {
		return nil, fmt.Errorf("count articles by outlet: %w", err)
	}
	shares := map[int64][]news.CoveringOutlet{}
	for _, row := range rows {
		shares[row.Subject] = append(shares[row.Subject], row.CoveringOutlet)
	}
	return shares, nil
}
