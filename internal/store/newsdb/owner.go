package newsdb

import (
	"context"
	"fmt"
	"slices"

	"github.com/kiosque/kiosque/internal/news"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// ArticlesWithOwners is Articles, each with its outlet's name and main owner.
func ArticlesWithOwners(ctx context.Context, db pg.Reader, query store.ArticleQuery) ([]news.CoveredArticle, error) {
	articles, err := store.Articles(ctx, db, query)
	if err != nil {
		return nil, err
	}
	outlets, err := pg.All[news.CoveringOutlet](ctx, db, `
		SELECT slug AS media, name, main_owner AS final_owner
		FROM outlets o LEFT JOIN profiles p ON p.outlet_id = o.id WHERE slug = ANY(@slugs)`,
		pg.Args{"slugs": pg.Column(articles, func(a press.Article) string { return a.Media })})
	if err != nil {
		return nil, fmt.Errorf("read the owners of articles: %w", err)
	}
	covered := news.Reach{Outlets: outlets}.Cover(articles)
	slices.Reverse(covered) // back to newest first
	return covered, nil
}
