package newsdb

import (
	"context"
	"fmt"
	"time"

	"github.com/kiosque/kiosque/internal/news/grouping"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// learntArticles is how many articles from before the window teach a new engine its words.
const learntArticles = 30_000

// LoadEngine gives a new engine the recent archive to learn from, then the window as it is stored.
func LoadEngine(ctx context.Context, tx *pg.Tx, engine *grouping.Engine) error {
	since, err := pg.One[time.Time](ctx, tx, `
		SELECT coalesce((SELECT listed_at FROM articles WHERE listed_at >= @since ORDER BY listed_at DESC OFFSET @most LIMIT 1), @since)`,
		pg.Args{"since": windowStart(tx), "most": grouping.MaxArticles})
	if err == nil {
		err = learnArchive(ctx, tx, engine, since)
	}
	if err == nil {
		err = restoreWindow(ctx, tx, engine, since)
	}
	if err != nil {
		return fmt.Errorf("load the articles to group: %w", err)
	}
	return nil
}

func learnArchive(ctx context.Context, tx *pg.Tx, engine *grouping.Engine, until time.Time) error {
	type row struct {
		grouping.Article
		Nth int
	}
	return pg.Each(ctx, tx, `
		WITH chosen AS MATERIALIZED (
			SELECT id, outlet_id, row_number() OVER (PARTITION BY coalesce(story_id, -id) ORDER BY listed_at, id) AS nth
			FROM (SELECT id, outlet_id, listed_at FROM articles a WHERE listed_at < @until AND `+store.IsShown+` ORDER BY listed_at DESC LIMIT @limit) AS recent
			LEFT JOIN story_articles ON article_id = id
		), `+minableOutlets+`
		SELECT nth, `+groupedColumns+` FROM chosen JOIN articles a USING (id)`,
		pg.Args{"until": until, "limit": learntArticles}, func(r row) { engine.Learn(r.Article, r.Nth) })
}

// storedArticle is an article of the window, with its place.
type storedArticle struct {
	grouping.Article
	StoryID, SubjectID, CopyOf int64
	StoryFixed, SubjectFixed   bool
	StoryBegan                 time.Time
	Waiting                    bool // in the queue, or on its way there
}

// anchors selects one article for each group whose fixed articles have all left the window. The
// engine is told that it is fixed, so that the group keeps its id, and with it its editors' choices.
const anchors = `
	SELECT max(article_id) FROM {group}_articles m JOIN chosen ON chosen.id = article_id GROUP BY {group}_id
	HAVING NOT bool_or(fixed) AND EXISTS (SELECT FROM {group}_articles WHERE {group}_id = m.{group}_id AND fixed)`

// restoreWindow is one statement, so that it sees every article either as grouped or as waiting.
func restoreWindow(ctx context.Context, tx *pg.Tx, engine *grouping.Engine, since time.Time) error {
	return pg.Each(ctx, tx, `
		WITH chosen AS MATERIALIZED (
			SELECT id, outlet_id FROM articles a WHERE listed_at >= @since AND `+store.IsShown+`
		), `+minableOutlets+`, waiting AS (
			SELECT article_id FROM grouping_queue UNION SELECT article_id FROM (`+unreadChanges+`) AS unread WHERE NOT regrouped
		), beginnings AS (
			SELECT story_id, min(listed_at) AS story_began FROM story_articles JOIN articles ON id = article_id
			WHERE story_id IN (SELECT story_id FROM story_articles JOIN chosen ON id = article_id) GROUP BY story_id
		)
		SELECT `+groupedColumns+`, story_id, subject_id, copy_of, story_began, waiting.article_id IS NOT NULL AS waiting,
			story.fixed OR a.id IN (`+storyKind.sql(anchors)+`) AS story_fixed,
			subject.fixed OR a.id IN (`+subjectKind.sql(anchors)+`) AS subject_fixed
		FROM chosen JOIN articles a USING (id)
		LEFT JOIN story_articles story ON story.article_id = a.id
		LEFT JOIN beginnings USING (story_id)
		LEFT JOIN subject_articles subject ON subject.article_id = a.id
		LEFT JOIN article_copies copied ON copied.article_id = a.id
		LEFT JOIN waiting ON waiting.article_id = a.id
		ORDER BY a.listed_at, a.id`, pg.Args{"since": since}, func(a storedArticle) { a.restore(engine) })
}

func (a storedArticle) restore(engine *grouping.Engine) {
	if a.Waiting {
		if a.StoryID == 0 && a.SubjectID == 0 && a.CopyOf == 0 {
			return
		}
		// The text that earned it its place is unknown. With none, its turn in the queue counts as an edit.
		a.Title, a.Description, a.Link = "", "", ""
	}
	place := grouping.Placement{Article: a.ID, CopyOf: a.CopyOf}
	place.Groups[grouping.Stories], place.Fixed[grouping.Stories] = a.StoryID, a.StoryFixed
	place.Groups[grouping.Subjects], place.Fixed[grouping.Subjects] = a.SubjectID, a.SubjectFixed
	engine.Restore(a.Article, place, a.StoryBegan)
}
