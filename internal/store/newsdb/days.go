package newsdb

import (
	"context"
	"fmt"
	"time"

	"github.com/kiosque/kiosque/internal/news"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// StoriesDuring returns the stories of at least two outlets that had an article in a period. They are ranked
// by their outlets in that period, under a headline of that period. Their counts are of the whole story.
func StoriesDuring(ctx context.Context, db pg.Reader, start, end time.Time, limit int) ([]news.Story, error) {
	period := store.ArticleQuery{Since: start, Until: end}
	var ids []int64
	err := db.NewSelect().TableExpr("(?) AS a", selectRanked(db, period)).Join("JOIN story_articles m ON m.article_id = a.id").
		ColumnExpr("m.story_id").Where(storyIsShown).GroupExpr("m.story_id").
		Having("count(DISTINCT a.outlet_id) > 1 OR (?)", store.SelectArticles(db, store.ArticleQuery{}).
			Join("JOIN story_articles whole ON whole.article_id = a.id").Where("whole.story_id = m.story_id").
			ColumnExpr("min(a.outlet_id) < max(a.outlet_id)")).
		OrderExpr("count(DISTINCT a.outlet_id) DESC, count(*) DESC, m.story_id DESC").Limit(int64(limit)).Scan(ctx, &ids)
	if err != nil {
		return nil, fmt.Errorf("rank a period's stories: %w", err)
	}
	leads, err := chooseLeads(ctx, db, ids, period)
	if err != nil {
		return nil, err
	}
	return storiesUnder(ctx, db, leads, store.ArticleQuery{})
}

// ArticlesAround returns the times of the last article before a period and of the first after it.
// Either is zero if there is none.
func ArticlesAround(ctx context.Context, db pg.Reader, start, end time.Time) (before, after time.Time, err error) {
	var last, first press.Time
	err = db.NewSelect().
		ColumnExpr("(?)", store.SelectArticles(db, store.ArticleQuery{Until: start}).ColumnExpr("a.listed_at").OrderExpr("1 DESC").Limit(1)).
		ColumnExpr("(?)", store.SelectArticles(db, store.ArticleQuery{Since: end}).ColumnExpr("a.listed_at").OrderExpr("1").Limit(1)).
		Scan(ctx, &last, &first)
	if err != nil {
		return before, after, fmt.Errorf("find the neighbouring days: %w", err)
	}
	return last.Time, first.Time, nil
}
