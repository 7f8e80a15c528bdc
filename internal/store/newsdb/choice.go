package newsdb

import (
	"context"
	"fmt"

	"github.com/kiosque/kiosque/internal/news"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// StoryChoices is what editors have decided about a story.
type StoryChoices struct {
	Title          string // "" leaves the story its lead article's
	Pinned, Hidden bool
}

// ChoicesOfStory returns what editors have decided about a story.
func ChoicesOfStory(ctx context.Context, db pg.Reader, id int64) (StoryChoices, error) {
	choices, err := ChoicesOfStories(ctx, db, []int64{id})
	return choices[id], err
}

// ChoicesOfStories returns what editors have decided about those of some stories that they have changed.
func ChoicesOfStories(ctx context.Context, db pg.Reader, ids []int64) (map[int64]StoryChoices, error) {
	type row struct {
		StoryID int64
		StoryChoices
	}
	rows, err := pg.All[row](ctx, db, `SELECT story_id, title, pinned, hidden FROM story_choices WHERE story_id = ANY(@ids)`, pg.Args{"ids": ids})
	if err != nil {
		return nil, fmt.Errorf("read editors' choices for stories: %w", err)
	}
	choices := make(map[int64]StoryChoices, len(rows))
	for _, r := range rows {
		choices[r.StoryID] = r.StoryChoices
	}
	return choices, nil
}

// ChosenStories returns the stories that editors have retitled, pinned or hidden, however old, of
// those that have one of a query's articles. The pinned come first, then the newest.
func ChosenStories(ctx context.Context, db pg.Reader, with store.ArticleQuery, limit int64) ([]news.Story, error) {
	var ids []int64
	err := db.NewSelect().TableExpr("story_choices AS c").ColumnExpr("c.story_id").
		Where("EXISTS (?)", selectMembers(db, with).ColumnExpr("1").Where("m.story_id = c.story_id")).
		OrderExpr("c.pinned DESC, c.story_id DESC").Limit(limit).Scan(ctx, &ids)
	if err != nil {
		return nil, fmt.Errorf("list the stories that editors chose: %w", err)
	}
	return describeStories(ctx, db, ids, store.ArticleQuery{})
}

// SaveStoryChoices replaces a story's choices. It fixes the story, so that they stay with the articles that the editor saw.
func SaveStoryChoices(ctx context.Context, tx *pg.Tx, id int64, choices StoryChoices) error {
	if choices == (StoryChoices{}) {
		return pg.Exec(ctx, tx, `DELETE FROM story_choices WHERE story_id = @id`, pg.Args{"id": id})
	}
	if err := storyKind.fix(ctx, tx, id); err != nil {
		return err
	}
	return pg.Exec(ctx, tx, `
		INSERT INTO story_choices (story_id, title, pinned, hidden) VALUES (@id, @title, @pinned, @hidden)
		ON CONFLICT (story_id) DO UPDATE SET (title, pinned, hidden) = (excluded.title, excluded.pinned, excluded.hidden)`,
		pg.Args{"id": id, "title": choices.Title, "pinned": choices.Pinned, "hidden": choices.Hidden})
}

// ChosenSubjectName returns the name that an editor gave a subject, or "".
func ChosenSubjectName(ctx context.Context, db pg.Reader, id int64) (string, error) {
	return pg.OrNone(pg.One[string](ctx, db, `SELECT name FROM subject_choices WHERE subject_id = @id`, pg.Args{"id": id}))
}

// NameSubject gives a subject a name and fixes it, or takes that name back if it is "".
func NameSubject(ctx context.Context, tx *pg.Tx, id int64, name string) error {
	if name == "" {
		return pg.Exec(ctx, tx, `DELETE FROM subject_choices WHERE subject_id = @id`, pg.Args{"id": id})
	}
	if err := subjectKind.fix(ctx, tx, id); err != nil {
		return err
	}
	return pg.Exec(ctx, tx, `
		INSERT INTO subject_choices VALUES (@id, @name) ON CONFLICT (subject_id) DO UPDATE SET name = excluded.name`,
		pg.Args{"id": id, "name": name})
}

// HideArticle reports false if the article was hidden already. Its copies stop naming it.
func HideArticle(ctx context.Context, tx *pg.Tx, id int64) (bool, error) {
	n, err := pg.Count(ctx, tx, `
		WITH unlinked AS (DELETE FROM article_copies WHERE copy_of = @id)
		INSERT INTO hidden_articles SELECT id FROM articles WHERE id = @id FOR KEY SHARE ON CONFLICT DO NOTHING`, pg.Args{"id": id})
	return n > 0, err
}

// ShowArticle reports false if the article was not hidden.
func ShowArticle(ctx context.Context, tx *pg.Tx, id int64) (bool, error) {
	n, err := pg.Count(ctx, tx, `DELETE FROM hidden_articles WHERE article_id = @id`, pg.Args{"id": id})
	return n > 0, err
}
