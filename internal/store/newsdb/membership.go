package newsdb

import (
	"context"
	"strings"

	"github.com/kiosque/kiosque/internal/news/grouping"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// groupKind is stories or subjects, whose tables are alike.
type groupKind struct {
	level grouping.Level
	noun  string
}

var (
	storyKind   = groupKind{grouping.Stories, "story"}
	subjectKind = groupKind{grouping.Subjects, "subject"}
)

// sql writes the kind's noun wherever a statement says {group}.
func (k groupKind) sql(statement string) string {
	return strings.ReplaceAll(statement, "{group}", k.noun)
}

// NewGroupID returns an id that no story or subject has had.
func NewGroupID(ctx context.Context, db pg.Writer) (int64, error) {
	return pg.One[int64](ctx, db, `SELECT nextval('story_ids')`, nil)
}

// current returns the id under which a group now goes.
func (k groupKind) current(ctx context.Context, db pg.Reader, id int64) (int64, error) {
	return pg.One[int64](ctx, db, k.sql(`
		SELECT {group}_id FROM {group}_articles
		WHERE {group}_id = coalesce((SELECT {group}_id FROM {group}_redirects WHERE merged_id = @id), @id) LIMIT 1`), pg.Args{"id": id})
}

// merge folds each group of from into the one of into, to which its id then leads.
func (k groupKind) merge(ctx context.Context, tx *pg.Tx, from, into []int64) error {
	if len(from) == 0 {
		return nil
	}
	return pg.Exec(ctx, tx, k.sql(`
		WITH merged AS (
			SELECT * FROM unnest((SELECT @from::bigint[]), (SELECT @into::bigint[])) AS merged (source, target)
		), moved AS (
			UPDATE {group}_articles SET {group}_id = target FROM merged
			WHERE {group}_id = source AND {group}_id = ANY((SELECT @from::bigint[])::bigint[])
		), forwarded AS (
			UPDATE {group}_redirects SET {group}_id = target FROM merged
			WHERE {group}_id = source AND {group}_id = ANY((SELECT @from::bigint[])::bigint[])
		)
		INSERT INTO {group}_redirects TABLE merged`), pg.Args{"from": from, "into": into})
}

// fix keeps grouping from moving the articles that some groups now have, and so from ending their ids.
func (k groupKind) fix(ctx context.Context, tx *pg.Tx, ids ...int64) error {
	return pg.Exec(ctx, tx, k.sql(`UPDATE {group}_articles SET fixed = true WHERE {group}_id = ANY(@ids) AND NOT fixed`), pg.Args{"ids": ids})
}

// placeStories puts all the articles of each story in its subject, however old they are.
func placeStories(ctx context.Context, tx *pg.Tx, storyIDs, subjectIDs []int64) error {
	if len(storyIDs) == 0 {
		return nil
	}
	return pg.Exec(ctx, tx, `
		INSERT INTO subject_articles (article_id, subject_id)
		SELECT m.article_id, placed.subject_id
		FROM unnest((SELECT @stories::bigint[]), (SELECT @subjects::bigint[])) AS placed (story_id, subject_id),
			LATERAL (SELECT article_id FROM story_articles WHERE story_id = placed.story_id OFFSET 0) AS m
		WHERE placed.subject_id IS DISTINCT FROM (SELECT subject_id FROM subject_articles WHERE article_id = m.article_id)
		ON CONFLICT (article_id) DO UPDATE SET subject_id = excluded.subject_id`, pg.Args{"stories": storyIDs, "subjects": subjectIDs})
}
