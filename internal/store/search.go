package store

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5/pgtype"
	"github.com/uptrace/bun"

	"github.com/kiosque/kiosque/internal/news/search"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// whereFound keeps the articles, as a, that a search finds. One with no word finds none.
//
// The subqueries hide the words from the planner. It would credit each form of a rare word with
// some articles, take the word for a common one, and read the whole table in search of it.
func whereFound(q *bun.SelectQuery, words string) {
	parsed := search.Parse(words)
	if parsed == (search.Query{}) {
		q.Where("false")
	}
	if parsed.Wanted != "" {
		q.Where("a.words @@ (SELECT ?::tsquery)", parsed.Wanted)
	}
	if parsed.Excluded != "" {
		q.Where("NOT a.words @@ (SELECT ?::tsquery)", parsed.Excluded)
	}
}

// With a million articles, reading searchReach of them costs about as much as sorting the matches of
// a word that is just too rare to fill a page from those. The newest searchSample tell how rare it is.
const searchSample, searchReach = 1500, 10_000

// resolveSearch replaces a query's search with the articles on its page.
func resolveSearch(ctx context.Context, db pg.Reader, query ArticleQuery) (ArticleQuery, error) {
	if query.Search == "" || query.Limit == 0 {
		return query, nil
	}
	ids, err := searchPage(ctx, db, query)
	query.Search, query.IDs = "", pg.NotNull(ids)
	return query, err
}

// searchPage reads the newest articles if the words are common, or if the other filters leave few.
// Otherwise the words are rare enough for the index to give all their matches, and for those to be sorted.
func searchPage(ctx context.Context, db pg.Reader, query ArticleQuery) ([]int64, error) {
	ids, err := pageOf(ctx, matchesAmongNewest(db, query, searchSample), query.Limit)
	if err != nil || len(ids) == query.Limit {
		return ids, err
	}
	searched, err := CountArticlesUpTo(ctx, db, query.withoutSearch(), searchReach)
	if err != nil || searched.Count <= searchSample {
		return ids, err
	}
	if common := len(ids)*searchReach >= query.Limit*searchSample; common || !searched.More {
		ids, err = pageOf(ctx, matchesAmongNewest(db, query, 2*searchReach), query.Limit)
		if err != nil || len(ids) == query.Limit || !searched.More {
			return ids, err
		}
	}
	// Ordering by an expression keeps the planner from walking the index of dates.
	return pageOf(ctx, selectFromCursor(db, query).OrderExpr("a.listed_at + interval '0' DESC, a.id DESC"), query.Limit)
}

func (query ArticleQuery) withoutSearch() ArticleQuery {
	query.Search = ""
	return query
}

func matchesAmongNewest(db pg.Reader, query ArticleQuery, articles int64) *bun.SelectQuery {
	newest := selectFromCursor(db, query.withoutSearch()).ColumnExpr("a.id, a.listed_at, a.words").
		OrderExpr("a.listed_at DESC, a.id DESC").Limit(articles)
	matches := db.NewSelect().TableExpr("(?) AS a", newest).OrderExpr("a.listed_at DESC, a.id DESC")
	whereFound(matches, query.Search)
	return matches
}

func pageOf(ctx context.Context, matches *bun.SelectQuery, limit int) (ids []int64, _ error) {
	if err := matches.ColumnExpr("a.id").Limit(int64(limit)).Scan(ctx, &ids); err != nil {
		return nil, fmt.Errorf("search articles: %w", err)
	}
	return ids, nil
}

func selectFromCursor(db pg.Reader, query ArticleQuery) *bun.SelectQuery {
	q := SelectArticles(db, query)
	if query.After.ID != 0 {
		q.Where("(a.listed_at, a.id) < (?, ?)", query.After.ListedAt, query.After.ID)
	}
	return q
}

// articleText is what an article's words are made from.
type articleText struct {
	ID                 int64
	Title, Description string
}

// reindex follows a statement that may have given articles a new title or description, and that
// holds their rows. Erasing needs none: a trigger drops the words of any text that changes.
func reindex(ctx context.Context, tx *pg.Tx, ids []int64) error {
	texts, err := pg.All[articleText](ctx, tx, `
		SELECT id, title, description FROM articles WHERE id = ANY((SELECT @ids::bigint[])::bigint[])`, pg.Args{"ids": ids})
	if err != nil {
		return err
	}
	return pg.Exec(ctx, tx, `
		UPDATE articles a SET words = i.words
		FROM unnest((SELECT @ids::bigint[]), @words::tsvector[]) AS i (id, words)
		WHERE a.id = i.id AND a.words <> i.words`,
		pg.Args{
			"ids":   pg.Column(texts, func(t articleText) int64 { return t.ID }),
			"words": pg.Column(texts, func(t articleText) pgtype.TSVector { return search.Index(t.Title, t.Description) }),
		})
}
