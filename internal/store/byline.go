package store

import (
	"context"
	"fmt"
	"slices"

	"github.com/kiosque/kiosque/internal/press"
)

// ArticlesWithBylines is Articles, each with its outlet's name and main owner.
func (s *Store) ArticlesWithBylines(ctx context.Context, query ArticleQuery) ([]press.CoveredArticle, error) {
	articles, err := s.Articles(ctx, query)
	if err != nil {
		return nil, err
	}
	slugs := make([]string, len(articles))
	for i, article := range articles {
		slugs[i] = article.Media
	}
	outlets, err := all[press.CoveringOutlet](ctx, s, `
		SELECT slug AS media, name, final_owners -> 0 AS final_owner
		FROM outlets o LEFT JOIN profiles p ON p.outlet_id = o.id WHERE slug = ANY($1)`, slugs)
	if err != nil {
		return nil, fmt.Errorf("read bylines: %w", err)
	}
	covered := press.Reach{Outlets: outlets}.Cover(articles)
	slices.Reverse(covered) // back to newest first
	return covered, nil
}
