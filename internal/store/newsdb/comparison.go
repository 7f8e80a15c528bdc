package newsdb

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/kiosque/kiosque/internal/news"
	"github.com/kiosque/kiosque/internal/news/compare"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// followUp is how long after the last article seen a gap may still hide another on the same news.
const followUp = press.Day

// Compare sets side by side the outlets of a query's articles, whatever its page.
func Compare(ctx context.Context, db pg.Reader, query store.ArticleQuery) (news.Comparison, error) {
	query, err := store.ResolveOutlets(ctx, db, query)
	if err != nil {
		return news.Comparison{}, err
	}
	query.After, query.Limit = store.ArticleCursor{}, compare.MaxArticles+1
	articles, err := ArticlesWithOwners(ctx, db, query)
	if err != nil {
		return news.Comparison{}, err
	}
	partial := len(articles) > compare.MaxArticles
	articles = articles[:min(len(articles), compare.MaxArticles)]
	slices.Reverse(articles)

	// With no article, the period is the one asked for, or else the last day.
	since, until := cmp.Or(query.Since, cmp.Or(query.Until, db.Now()).Add(-followUp)), query.Until
	if len(articles) > 0 {
		since = articles[0].ListedAt.Time
		if !partial {
			since = cmp.Or(query.Since, since)
		}
		until = cmp.Or(until, articles[len(articles)-1].ListedAt.Add(followUp))
	}
	missed, err := gaps(ctx, db, query.Outlets, periodOf(since, until))
	return compare.Outlets(articles, partial, missed), err
}

func periodOf(since, until time.Time) news.Period {
	return news.Period{Since: press.Time{Time: since}, Until: press.Time{Time: until}}
}

// SubjectCoverage is Subject, with the comparison of its outlets.
func SubjectCoverage(ctx context.Context, db pg.Reader, id int64) (news.SubjectCoverage, error) {
	subject, err := Subject(ctx, db, id)
	if err != nil {
		return news.SubjectCoverage{}, err
	}
	comparison, err := Compare(ctx, db, store.ArticleQuery{Subject: subject.ID})
	return news.SubjectCoverage{SubjectStories: subject, Comparison: comparison}, err
}
