package newsdb

import (
	"context"
	"fmt"

	"github.com/kiosque/kiosque/internal/news/grouping"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// FixedAmong returns the ids that some merges would end although an editor placed articles under
// them. An engine proposes such a merge once those articles have left its window.
func FixedAmong(ctx context.Context, tx *pg.Tx, merges []grouping.Merge) ([]int64, error) {
	if len(merges) == 0 {
		return nil, nil
	}
	return pg.All[int64](ctx, tx, `
		SELECT id FROM unnest((SELECT @ids::bigint[])) AS id
		WHERE EXISTS (SELECT FROM story_articles WHERE story_id = id AND fixed) OR EXISTS (SELECT FROM subject_articles WHERE subject_id = id AND fixed)`,
		pg.Args{"ids": pg.Column(merges, func(m grouping.Merge) int64 { return m.From })})
}

// SaveChanges stores what an engine did.
func SaveChanges(ctx context.Context, tx *pg.Tx, changes grouping.Changes) error {
	if err := savePlacements(ctx, tx, changes.Placements); err != nil {
		return fmt.Errorf("put articles in their stories: %w", err)
	}
	for _, kind := range []groupKind{storyKind, subjectKind} {
		var from, into []int64
		for _, merge := range changes.Merges {
			if merge.Level == kind.level {
				from, into = append(from, merge.From), append(into, merge.Into)
			}
		}
		if err := kind.merge(ctx, tx, from, into); err != nil {
			return fmt.Errorf("merge a %s: %w", kind.noun, err)
		}
	}
	if err := saveSubjectsOfStories(ctx, tx, changes.Placements); err != nil {
		return fmt.Errorf("put stories in their subjects: %w", err)
	}
	return nil
}

// savePlacements leaves out an article that was deleted during the round, and moves no fixed one.
// An article that is in a story gets its subject afterwards, with the rest of that story.
func savePlacements(ctx context.Context, tx *pg.Tx, placements []grouping.Placement) error {
	if len(placements) == 0 {
		return nil
	}
	column := func(of func(grouping.Placement) int64) []int64 { return pg.Column(placements, of) }
	return pg.Exec(ctx, tx, `
		WITH placed AS MATERIALIZED (
			SELECT article_id, story_id, subject_id,
				(SELECT id FROM articles a WHERE id = original AND `+store.IsShown+` FOR KEY SHARE) AS copy_of
			FROM unnest((SELECT @articles::bigint[]), (SELECT @stories::bigint[]), (SELECT @subjects::bigint[]), (SELECT @originals::bigint[]))
				AS given (article_id, story_id, subject_id, original),
				LATERAL (SELECT FROM articles WHERE id = given.article_id FOR KEY SHARE) AS kept
		), left_story AS (
			DELETE FROM story_articles WHERE NOT fixed AND article_id = ANY(ARRAY(SELECT article_id FROM placed WHERE story_id = 0))
		), joined_story AS (
			INSERT INTO story_articles AS m (article_id, story_id) SELECT article_id, story_id FROM placed WHERE story_id <> 0
			ON CONFLICT (article_id) DO UPDATE SET story_id = excluded.story_id WHERE m.story_id <> excluded.story_id AND NOT m.fixed
		), left_subject AS (
			DELETE FROM subject_articles
			WHERE NOT fixed AND article_id = ANY(ARRAY(SELECT article_id FROM placed WHERE story_id = 0 AND subject_id = 0))
		), joined_subject AS (
			INSERT INTO subject_articles AS m (article_id, subject_id) SELECT article_id, subject_id FROM placed WHERE story_id = 0 AND subject_id <> 0
			ON CONFLICT (article_id) DO UPDATE SET subject_id = excluded.subject_id WHERE m.subject_id <> excluded.subject_id AND NOT m.fixed
		), no_copy AS (
			DELETE FROM article_copies WHERE article_id = ANY(ARRAY(SELECT article_id FROM placed WHERE copy_of IS NULL))
		)
		INSERT INTO article_copies AS c SELECT article_id, copy_of FROM placed WHERE copy_of IS NOT NULL
		ON CONFLICT (article_id) DO UPDATE SET copy_of = excluded.copy_of WHERE c.copy_of <> excluded.copy_of`,
		pg.Args{
			"articles":  column(func(p grouping.Placement) int64 { return p.Article }),
			"stories":   column(func(p grouping.Placement) int64 { return p.Groups[grouping.Stories] }),
			"subjects":  column(func(p grouping.Placement) int64 { return p.Groups[grouping.Subjects] }),
			"originals": column(func(p grouping.Placement) int64 { return p.CopyOf }),
		})
}

func saveSubjectsOfStories(ctx context.Context, tx *pg.Tx, placements []grouping.Placement) (err error) {
	var storyIDs, subjectIDs []int64
	seen := map[int64]bool{0: true}
	for _, placement := range placements {
		story, subject := placement.Groups[grouping.Stories], placement.Groups[grouping.Subjects]
		if seen[story] {
			continue
		}
		// A story with one article in the window may look to the engine like an article on its own.
		if subject == 0 {
			if subject, err = NewGroupID(ctx, tx); err != nil {
				return err
			}
		}
		seen[story], storyIDs, subjectIDs = true, append(storyIDs, story), append(subjectIDs, subject)
	}
	return placeStories(ctx, tx, storyIDs, subjectIDs)
}
