package db

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/kiosque/kiosque/internal/news/search"
	"github.com/kiosque/kiosque/internal/news/section"
)

// completions finish the migrations, by name, whose data only Go can compute.
var completions = map[string]func(context.Context, pgx.Tx) error{
	"0015_search.tx.up.sql": reindexArticles,
}

const reindexBatch = 5000

// storedArticle is what an article's words, section and genre are made from.
type storedArticle struct {
	ID                       int64
	Link, Title, Description string
	FeedURL, FeedTitle       string
}

// reindexArticles gives every article its words, its section and its genre. Triggers are off
// meanwhile, or the changes stream would tell mirrors that the whole archive was edited.
func reindexArticles(ctx context.Context, tx pgx.Tx) error {
	if _, err := tx.Exec(ctx, "ALTER TABLE articles DISABLE TRIGGER USER"); err != nil {
		return err
	}
	for last := int64(0); ; {
		rows, _ := tx.Query(ctx, `
			SELECT a.id, a.link, a.title, a.description, coalesce(f.url, ''), coalesce(f.title, '')
			FROM articles a LEFT JOIN feeds f ON f.id = a.feed_id
			WHERE a.id > $1 ORDER BY a.id LIMIT $2`, last, reindexBatch) // CollectRows reports the error
		batch, err := pgx.CollectRows(rows, pgx.RowToStructByPos[storedArticle])
		if err != nil {
			return fmt.Errorf("read the articles after %d: %w", last, err)
		}
		if len(batch) == 0 {
			break
		}
		if err := writeIndex(ctx, tx, batch); err != nil {
			return fmt.Errorf("index the articles after %d: %w", last, err)
		}
		last = batch[len(batch)-1].ID
	}
	_, err := tx.Exec(ctx, "ALTER TABLE articles ENABLE TRIGGER USER")
	return err
}

func writeIndex(ctx context.Context, tx pgx.Tx, batch []storedArticle) error {
	var ids []int64
	var words []pgtype.TSVector
	var sections, genres []string
	for _, article := range batch {
		itsSection, itsGenre := section.Of(article.Link, article.Title, section.Feed{URL: article.FeedURL, Title: article.FeedTitle})
		ids = append(ids, article.ID)
		words = append(words, search.Index(article.Title, article.Description))
		sections = append(sections, string(itsSection))
		genres = append(genres, string(itsGenre))
	}
	// The range keeps each batch from reading the whole table.
	_, err := tx.Exec(ctx, `
		UPDATE articles a SET words = i.words, section = i.section, genre = i.genre
		FROM unnest($1::bigint[], $2::tsvector[], $3::text[], $4::text[]) AS i (id, words, section, genre)
		WHERE a.id = i.id AND a.id BETWEEN $5 AND $6`, ids, words, sections, genres, ids[0], ids[len(ids)-1])
	return err
}
