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

// searchWindow is how many of the newest articles a search reads before it turns to the index.
// With a million articles, that costs about as much as sorting the matches of a word that it misses.
const searchWindow = 6000

// resolveSearch replaces a query's search with the articles on its page. A common word fills the
// page from the newest articles. A word that does not is rare enough for all its matches to be sorted.
func resolveSearch(ctx context.Context, db pg.Reader, query ArticleQuery) (ArticleQuery, error) {
	if query.Search == "" || query.Limit == 0 {
		return query, nil
	}
	resolved := query
	resolved.Search = ""

	newest := selectFromCursor(db, resolved).ColumnExpr("a.id, a.listed_at, a.words").
		OrderExpr("a.listed_at DESC, a.id DESC").Limit(searchWindow)
	recent := db.NewSelect().TableExpr("(?) AS a", newest).OrderExpr("a.listed_at DESC, a.id DESC")
	whereFound(recent, query.Search)
	// Ordering by an expression keeps the planner from walking the index of dates.
	indexed := selectFromCursor(db, query).OrderExpr("a.listed_at + interval '0' DESC, a.id DESC")

	for _, matches := range []*bun.SelectQuery{recent, indexed} {
		ids := []int64{}
		if err := matches.ColumnExpr("a.id").Limit(int64(query.Limit)).Scan(ctx, &ids); err != nil {
			return query, fmt.Errorf("search articles: %w", err)
		}
		if resolved.IDs = pg.NotNull(ids); len(ids) == query.Limit {
			break
		}
	}
	return resolved, nil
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
