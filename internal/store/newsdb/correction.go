package newsdb

import (
	"context"

	"github.com/kiosque/kiosque/internal/store/pg"
)

// MergeStory folds a story into another, and so into that one's subject. Its editors' choices
// follow it, but for a title where the other has one.
func MergeStory(ctx context.Context, tx *pg.Tx, from, into int64) error {
	err := growStory(ctx, tx, into, func() error { return storyKind.merge(ctx, tx, []int64{from}, []int64{into}) })
	if err != nil {
		return err
	}
	return pg.Exec(ctx, tx, `
		WITH former AS (DELETE FROM story_choices WHERE story_id = @from RETURNING title, pinned, hidden)
		INSERT INTO story_choices AS c (story_id, title, pinned, hidden) SELECT @into, title, pinned, hidden FROM former
		ON CONFLICT (story_id) DO UPDATE
		SET title = coalesce(nullif(c.title, ''), excluded.title), pinned = c.pinned OR excluded.pinned, hidden = c.hidden OR excluded.hidden`,
		pg.Args{"from": from, "into": into})
}

// AddToStory puts articles that are in no story in one, and so in its subject.
func AddToStory(ctx context.Context, tx *pg.Tx, id int64, articles []int64) error {
	return growStory(ctx, tx, id, func() error {
		return pg.Exec(ctx, tx, `
			INSERT INTO story_articles (article_id, story_id) SELECT id, @story FROM articles WHERE id = ANY(@articles) FOR KEY SHARE
			ON CONFLICT DO NOTHING`, pg.Args{"story": id, "articles": articles})
	})
}

// growStory brings into a story's subject the articles that add gives it, and fixes the whole.
// A subject that loses its last article in this way is merged into that one.
func growStory(ctx context.Context, tx *pg.Tx, id int64, add func() error) error {
	const subjectsOfStory = `SELECT DISTINCT subject_id FROM story_articles JOIN subject_articles USING (article_id) WHERE story_id = @id`
	subject, err := pg.One[int64](ctx, tx, subjectsOfStory, pg.Args{"id": id})
	if err != nil {
		return err
	}
	if err := add(); err != nil {
		return err
	}
	emptied, err := pg.All[int64](ctx, tx, `
		SELECT subject_id FROM (`+subjectsOfStory+`) AS met WHERE subject_id <> @subject AND NOT EXISTS (
			SELECT FROM subject_articles LEFT JOIN story_articles USING (article_id)
			WHERE subject_id = met.subject_id AND story_id IS DISTINCT FROM @id)`, pg.Args{"id": id, "subject": subject})
	if err != nil {
		return err
	}
	for _, former := range emptied {
		if err := foldSubject(ctx, tx, former, subject); err != nil {
			return err
		}
	}
	if err := placeStories(ctx, tx, []int64{id}, []int64{subject}); err != nil {
		return err
	}
	return storyKind.fix(ctx, tx, id)
}

// SplitStory moves some of a story's articles to a new one in the same subject, whose id it returns.
func SplitStory(ctx context.Context, tx *pg.Tx, from int64, articles []int64) (int64, error) {
	return storyKind.split(ctx, tx, from, articles)
}

// SplitSubject moves some of a subject's articles to a new one, whose id it returns. They must
// include all the articles of their stories.
func SplitSubject(ctx context.Context, tx *pg.Tx, from int64, articles []int64) (int64, error) {
	return subjectKind.split(ctx, tx, from, articles)
}

// split fixes both parts, so that grouping never joins them again.
func (k groupKind) split(ctx context.Context, tx *pg.Tx, from int64, articles []int64) (int64, error) {
	id, err := NewGroupID(ctx, tx)
	if err != nil {
		return 0, err
	}
	return id, pg.Exec(ctx, tx, k.sql(`
		UPDATE {group}_articles SET fixed = true, {group}_id = CASE WHEN article_id = ANY(@articles) THEN @id ELSE {group}_id END
		WHERE {group}_id = @from`), pg.Args{"from": from, "id": id, "articles": articles})
}

// MergeSubject folds a subject into another, which takes its name unless it was given one too.
func MergeSubject(ctx context.Context, tx *pg.Tx, from, into int64) error {
	if err := foldSubject(ctx, tx, from, into); err != nil {
		return err
	}
	return subjectKind.fix(ctx, tx, into)
}

func foldSubject(ctx context.Context, tx *pg.Tx, from, into int64) error {
	if err := subjectKind.merge(ctx, tx, []int64{from}, []int64{into}); err != nil {
		return err
	}
	return pg.Exec(ctx, tx, `
		WITH former AS (DELETE FROM subject_choices WHERE subject_id = @from RETURNING name)
		INSERT INTO subject_choices SELECT @into, name FROM former ON CONFLICT DO NOTHING`, pg.Args{"from": from, "into": into})
}

// Member is an article of a subject, shown or hidden.
type Member struct {
	ArticleID int64
	StoryID   int64 // 0 if it is in no story
	Hidden    bool
}

// SubjectMembers returns all the articles of a subject.
func SubjectMembers(ctx context.Context, db pg.Reader, id int64) ([]Member, error) {
	return pg.All[Member](ctx, db, `
		SELECT article_id, story_id, EXISTS (SELECT FROM hidden_articles WHERE article_id = m.article_id) AS hidden
		FROM subject_articles m LEFT JOIN story_articles USING (article_id) WHERE subject_id = @id`, pg.Args{"id": id})
}
