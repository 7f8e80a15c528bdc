package newsdb

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/uptrace/bun"

	"github.com/kiosque/kiosque/internal/news"
	"github.com/kiosque/kiosque/internal/news/compare"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// Series counts a query's articles by day, from the first one's to the last one's. It goes back
// no more than a number of days from the last, and says if that left articles out.
func Series(ctx context.Context, db pg.Reader, query store.ArticleQuery, by news.SeriesBy, days int) (news.Series, error) {
	query, err := store.ResolveOutlets(ctx, db, query)
	if err != nil {
		return news.Series{}, err
	}
	last, err := lastListed(ctx, db, query)
	if err != nil || last.IsZero() {
		return compare.Series(by, news.Period{}, nil, nil), err
	}
	var earlier time.Time
	if start := compare.Midnight(last, 1-days); start.After(query.Since) {
		before := query
		before.Until, query.Since = start, start
		if earlier, err = lastListed(ctx, db, before); err != nil {
			return news.Series{}, err
		}
	}
	if end := compare.Midnight(last, 1); query.Until.IsZero() || end.Before(query.Until) {
		query.Until = end
	}
	series, err := seriesWithin(ctx, db, query, by)
	series.Earlier = !earlier.IsZero()
	return series, err
}

// lastListed returns the date of a query's newest article, or the zero time.
func lastListed(ctx context.Context, db pg.Reader, query store.ArticleQuery) (time.Time, error) {
	query.After, query.Limit = store.ArticleCursor{}, 1
	articles, err := store.Articles(ctx, db, query)
	if len(articles) == 0 {
		return time.Time{}, err
	}
	return articles[0].ListedAt.Time, nil
}

// seriesWithin is Series for a query that has both its bounds.
func seriesWithin(ctx context.Context, db pg.Reader, query store.ArticleQuery, by news.SeriesBy) (news.Series, error) {
	matches, first, err := countByDay(ctx, db, query)
	if err != nil || first.IsZero() {
		return compare.Series(by, news.Period{}, nil, nil), err
	}
	if start := compare.Midnight(first, 0); start.After(query.Since) {
		query.Since = start
	}
	everything := store.ArticleQuery{Outlets: query.Outlets, Unreserved: query.Unreserved, Since: query.Since, Until: query.Until}
	if by == news.ByOutlet {
		everything.Outlets = slices.Collect(maps.Keys(matches))
	}
	totals, _, err := countByDay(ctx, db, everything)
	if err != nil {
		return news.Series{}, err
	}
	outputs, err := outputsOf(ctx, db, everything.Outlets, matches, totals)
	if err != nil {
		return news.Series{}, err
	}
	period := periodOf(query.Since, query.Until)
	missed, err := gaps(ctx, db, everything.Outlets, period)
	return compare.Series(by, period, outputs, missed), err
}

// dailyCounts counts articles by outlet, then by day in Paris.
type dailyCounts map[int64]map[string]int

// countByDay also returns the date of the oldest article.
func countByDay(ctx context.Context, db pg.Reader, query store.ArticleQuery) (counts dailyCounts, first time.Time, err error) {
	var rows []struct {
		OutletID int64
		FirstAt  time.Time
		Articles int
	}
	err = store.SelectArticles(db, query).ColumnExpr("a.outlet_id, min(a.listed_at) AS first_at, count(*) AS articles").
		GroupExpr("a.outlet_id, (a.listed_at AT TIME ZONE ?)::date", press.Paris.String()).OrderExpr("first_at").Scan(ctx, &rows)
	if err != nil {
		return nil, first, fmt.Errorf("count articles by outlet and day: %w", err)
	}
	counts = dailyCounts{}
	for _, row := range slices.Backward(rows) {
		if counts[row.OutletID] == nil {
			counts[row.OutletID] = map[string]int{}
		}
		counts[row.OutletID][row.FirstAt.In(press.Paris).Format(time.DateOnly)], first = row.Articles, row.FirstAt
	}
	return counts, first, nil
}

// outputsOf gives counts the names and owners of some outlets, or with nil of all.
func outputsOf(ctx context.Context, db pg.Reader, ids []int64, matches, totals dailyCounts) ([]compare.Output, error) {
	var outlets []struct {
		ID int64
		news.CoveringOutlet
	}
	q := db.NewSelect().TableExpr("outlets AS o").Join("LEFT JOIN profiles p ON p.outlet_id = o.id").
		ColumnExpr("o.id, o.slug AS media, o.name, p.main_owner AS final_owner").OrderExpr("o.slug")
	if ids != nil {
		q.Where("o.id IN (?)", bun.List(ids))
	}
	if err := q.Scan(ctx, &outlets); err != nil {
		return nil, fmt.Errorf("read the owners of outlets: %w", err)
	}
	outputs := make([]compare.Output, len(outlets))
	for i, o := range outlets {
		outputs[i] = compare.Output{Media: o.Media, Name: o.Name, FinalOwner: o.FinalOwner, Articles: matches[o.ID], Total: totals[o.ID]}
	}
	return outputs, nil
}
