package store

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// ArticleQuery selects articles, which come newest first.
type ArticleQuery struct {
	Outlets []int64 // nil means every outlet
	IDs     []int64 // nil means any
	Story   int64   // 0 means any, or none
	Subject int64   // 0 means any, or none. A merged id stands for the subject that took it in
	// Hidden says what to do with the articles that editors have hidden.
	Hidden HiddenArticles
	// Owner is an owner's slug, or else whole words of a name anywhere in the outlet's ownership chain.
	Owner   string
	Section press.Section
	// Unreserved keeps the articles that are known to be open to text and data mining.
	Unreserved bool
	// Search is words, "phrases", or and -exclusions, as package search reads them.
	Search       string
	Since, Until time.Time
	After        ArticleCursor
	Limit        int // 0 means all

	outletsResolved bool
}

// HiddenArticles is a query's choice about hidden articles. Anything public leaves them out.
type HiddenArticles int

// The choices.
const (
	WithoutHidden HiddenArticles = iota
	WithHidden
	OnlyHidden
)

// IsShown is the condition for article a not to be hidden. NOT IN has the few hidden ones read once
// and hashed, where NOT EXISTS may have their table scanned for each article.
const IsShown = `a.id NOT IN (SELECT article_id FROM hidden_articles)`

// ArticleCursor is a place in a list of articles. It stays valid as articles come and go.
type ArticleCursor struct {
	ListedAt time.Time
	ID       int64
}

// ArticleColumns selects a press.Article from the table a.
const ArticleColumns = `a.id, (SELECT slug FROM outlets WHERE id = a.outlet_id) AS media, a.title, a.link, a.published_at,
	a.image, a.description, a.image_from, a.description_from, a.preview_state, a.preview_rule, a.preview_detail,
	a.section, a.genre, ` + articleTDM + ` AS tdm,
	a.listed_at, a.first_seen_at, a.updated_at, (SELECT story_id FROM story_articles WHERE article_id = a.id) AS story_id,
	(SELECT subject_id FROM subject_articles WHERE article_id = a.id) AS subject_id,
	(SELECT copy_of FROM article_copies WHERE article_id = a.id) AS copy_of`

// Articles returns the articles that a query selects.
func Articles(ctx context.Context, db pg.Reader, query ArticleQuery) ([]press.Article, error) {
	query, err := ResolveOutlets(ctx, db, query)
	if err != nil {
		return nil, err
	}
	query, err = resolveSearch(ctx, db, query)
	if err != nil {
		return nil, err
	}
	q := SelectArticles(db, query).ColumnExpr(ArticleColumns).OrderExpr("a.listed_at DESC, a.id DESC").Limit(int64(query.Limit))
	if query.After.ID != 0 {
		q.Where("(a.listed_at, a.id) < (?, ?)", query.After.ListedAt, query.After.ID)
	}
	articles := []press.Article{}
	if err := q.Scan(ctx, &articles); err != nil {
		return nil, fmt.Errorf("read articles: %w", err)
	}
	return articles, nil
}

// Article returns one article, or press.ErrNotFound.
func Article(ctx context.Context, db pg.Reader, id int64, hidden HiddenArticles) (press.Article, error) {
	articles, err := Articles(ctx, db, ArticleQuery{IDs: []int64{id}, Hidden: hidden})
	if err != nil {
		return press.Article{}, err
	}
	if len(articles) == 0 {
		return press.Article{}, press.NotFoundf("no article has the id %d", id)
	}
	return articles[0], nil
}

// MaxArticleCount is where counting stops, so that a count costs little whatever the query.
const MaxArticleCount = 10_000

// ArticleCount is how many articles a query selects.
type ArticleCount struct {
	Count int
	More  bool // there are more than Count, which is then where counting stopped
}

// CountArticles counts a query's articles, whatever its page.
func CountArticles(ctx context.Context, db pg.Reader, query ArticleQuery) (ArticleCount, error) {
	return CountArticlesUpTo(ctx, db, query, MaxArticleCount)
}

// CountArticlesUpTo is CountArticles, stopping at another number.
func CountArticlesUpTo(ctx context.Context, db pg.Reader, query ArticleQuery, most int) (ArticleCount, error) {
	query, err := ResolveOutlets(ctx, db, query)
	if err != nil {
		return ArticleCount{}, err
	}
	first := SelectArticles(db, query).ColumnExpr("1").Limit(int64(most) + 1)
	var count int
	if err := db.NewSelect().TableExpr("(?) AS first", first).ColumnExpr("count(*)").Scan(ctx, &count); err != nil {
		return ArticleCount{}, fmt.Errorf("count articles: %w", err)
	}
	return ArticleCount{Count: min(count, most), More: count > most}, nil
}

// SelectArticles starts a statement over all of a query's articles, as a, whatever its page.
func SelectArticles(db pg.Reader, query ArticleQuery) *bun.SelectQuery {
	q := db.NewSelect().TableExpr("articles AS a")
	if query.Outlets != nil {
		q.Where("a.outlet_id IN (?)", bun.List(query.Outlets))
	}
	if query.filtersOutlets() {
		q.Where("a.outlet_id IN (?)", selectOutletsOf(db, query))
	}
	if query.Unreserved {
		q.Where("NOT " + linkIsReserved)
	}
	if query.Section != "" {
		q.Where("a.section = ?", query.Section)
	}
	if query.IDs != nil {
		q.Where("a.id IN (?)", bun.List(query.IDs))
	}
	if query.Search != "" {
		whereFound(q, query.Search)
	}
	if !query.Since.IsZero() {
		q.Where("a.listed_at >= ?", query.Since)
	}
	if !query.Until.IsZero() {
		q.Where("a.listed_at < ?", query.Until)
	}
	if query.Story != 0 {
		q.Where("a.id IN (SELECT article_id FROM story_articles WHERE story_id = ?)", query.Story)
	}
	if query.Subject != 0 {
		q.Where(`a.id IN (SELECT article_id FROM subject_articles
			WHERE subject_id = coalesce((SELECT subject_id FROM subject_redirects WHERE merged_id = ?0), ?0))`, query.Subject)
	}
	switch query.Hidden {
	case WithoutHidden:
		q.Where(IsShown)
	case OnlyHidden:
		q.Where("a.id IN (SELECT article_id FROM hidden_articles)")
	case WithHidden:
	}
	return q
}
