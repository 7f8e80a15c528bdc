package newsdb

import (
	"context"
	"fmt"
	"time"

	"github.com/kiosque/kiosque/internal/news"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/carddb"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// LockStories orders rounds of grouping and editors' changes, until the transaction ends. Every
// write in this file needs it.
func LockStories(ctx context.Context, tx *pg.Tx) error {
	return tx.Lock(ctx, pg.LockStories)
}

// Round is where grouping stands.
type Round struct {
	Digest  string // of the articles in the window
	Changed bool   // since the last round
}

// GroupingRests reports whether the rest after the last round is still running.
func GroupingRests(ctx context.Context, db pg.Reader) (bool, error) {
	return pg.One[bool](ctx, db, `SELECT EXISTS (SELECT FROM story_round WHERE rest_until > clock_timestamp())`, nil)
}

// NextRound tells whether there is anything to group.
func NextRound(ctx context.Context, db pg.Reader) (Round, error) {
	return pg.One[Round](ctx, db, `
		SELECT seen.digest, seen.digest <> coalesce(last.digest, '') AS changed
		FROM (SELECT concat(sum(extract(epoch FROM updated_at))) AS digest FROM articles WHERE listed_at >= @since) AS seen
		LEFT JOIN story_round last ON true`, pg.Args{"since": db.Now().Add(-news.StoryWindow)})
}

// EndRound records that a round was done, and has the next wait.
func EndRound(ctx context.Context, tx *pg.Tx, round Round, rest time.Duration) error {
	return pg.Exec(ctx, tx, `
		INSERT INTO story_round (digest, rest_until) VALUES (@digest, clock_timestamp() + @rest::interval)
		ON CONFLICT (single) DO UPDATE SET (digest, rest_until) = (excluded.digest, excluded.rest_until)`, pg.Args{"digest": round.Digest, "rest": rest})
}

// Headlines returns the newest articles of the window. Grouping is text mining, so an article has
// its feed's description only if its outlet is known to reserve nothing, as for a preview (T2, T3).
func Headlines(ctx context.Context, db pg.Reader, limit int) ([]news.Headline, error) {
	return pg.All[news.Headline](ctx, db, `
		WITH minable AS MATERIALIZED (SELECT id FROM outlets o WHERE `+carddb.CardTDM+` ->> 'state' = 'none'),
		reserved AS MATERIALIZED (SELECT site, tenant FROM reservations)
		SELECT a.id, a.outlet_id::text AS outlet, a.title, coalesce(m.story_id, 0) AS story_id,
			CASE WHEN a.description_from = 'feed' AND a.outlet_id IN (TABLE minable)
				AND NOT `+store.ReservesArticle+`
				AND a.feed_id NOT IN (SELECT id FROM feeds JOIN reserved USING (site) WHERE tenant IN ('', host_of(url)))
			THEN a.description ELSE '' END AS description
		FROM articles a LEFT JOIN story_articles m ON m.article_id = a.id
		WHERE a.listed_at >= @since ORDER BY a.listed_at DESC, a.id DESC LIMIT @limit`, pg.Args{"since": db.Now().Add(-news.StoryWindow), "limit": limit})
}

// Separations returns the pairs of stories that editors parted, of those still in the window.
func Separations(ctx context.Context, db pg.Reader) ([]news.Separation, error) {
	return pg.All[news.Separation](ctx, db, `
		SELECT story_id, other_id FROM story_separations WHERE story_id < other_id AND story_id IN (
			SELECT story_id FROM story_articles JOIN articles a ON a.id = article_id WHERE listed_at >= @since)`,
		pg.Args{"since": db.Now().Add(-news.StoryWindow)})
}

// SaveGroupings stores what a round found. Of merged stories, the oldest keeps its id.
func SaveGroupings(ctx context.Context, tx *pg.Tx, groupings []news.Grouping) error {
	var articles, theirStories []int64
	for _, grouping := range groupings {
		id, err := storyOf(ctx, tx, grouping)
		if err != nil {
			return fmt.Errorf("save a story: %w", err)
		}
		for _, article := range grouping.Joining {
			articles, theirStories = append(articles, article), append(theirStories, id)
		}
	}
	// An article that was deleted during the round, or is being deleted, is left out.
	err := pg.Exec(ctx, tx, `
		INSERT INTO story_articles (article_id, story_id)
		SELECT a.id, story_id FROM unnest(@articles::bigint[], @stories::bigint[]) AS joining (id, story_id) JOIN articles a USING (id)
		FOR KEY SHARE OF a SKIP LOCKED`, pg.Args{"articles": articles, "stories": theirStories})
	if err != nil {
		return fmt.Errorf("put articles in their stories: %w", err)
	}
	return nil
}

// storyOf returns the one id of a grouping, once its stories are merged.
func storyOf(ctx context.Context, tx *pg.Tx, grouping news.Grouping) (int64, error) {
	if len(grouping.Stories) == 0 {
		return newStoryID(ctx, tx)
	}
	for _, merged := range grouping.Stories[1:] {
		if err := MergeStory(ctx, tx, merged, grouping.Stories[0]); err != nil {
			return 0, err
		}
	}
	return grouping.Stories[0], nil
}

func newStoryID(ctx context.Context, db pg.Writer) (int64, error) {
	return pg.One[int64](ctx, db, `SELECT nextval('story_ids')`, nil)
}

// MergeStory folds a story into another, which takes over its id and its separations.
func MergeStory(ctx context.Context, tx *pg.Tx, from, into int64) error {
	return pg.Exec(ctx, tx, `
		WITH moved AS (
			UPDATE story_articles SET story_id = @into WHERE story_id = @from
		), forwarded AS (
			UPDATE story_redirects SET story_id = @into WHERE story_id = @from
		), parted AS (
			DELETE FROM story_separations WHERE @from IN (story_id, other_id) RETURNING story_id, other_id
		), inherited AS (
			INSERT INTO story_separations
			SELECT pair.* FROM parted, LATERAL (VALUES (@into, other_id), (other_id, @into)) AS pair
			WHERE story_id = @from AND other_id <> @into ON CONFLICT DO NOTHING
		)
		INSERT INTO story_redirects VALUES (@from, @into)`, pg.Args{"from": from, "into": into})
}

// SplitStory moves some of a story's articles to a new one, whose id it returns. The new story
// stays apart from the old, and from all that the old was parted from.
func SplitStory(ctx context.Context, tx *pg.Tx, from int64, articles []int64) (int64, error) {
	id, err := newStoryID(ctx, tx)
	if err != nil {
		return 0, err
	}
	return id, pg.Exec(ctx, tx, `
		WITH moved AS (
			UPDATE story_articles SET story_id = @id WHERE story_id = @from AND article_id = ANY(@articles)
		), others AS (
			SELECT other_id FROM story_separations WHERE story_id = @from UNION SELECT @from
		)
		INSERT INTO story_separations SELECT pair.* FROM others, LATERAL (VALUES (@id, other_id), (other_id, @id)) AS pair`,
		pg.Args{"from": from, "id": id, "articles": articles})
}

// AddToStory puts articles that are in no story in one.
func AddToStory(ctx context.Context, tx *pg.Tx, id int64, articles []int64) error {
	return pg.Exec(ctx, tx, `
		INSERT INTO story_articles (article_id, story_id) SELECT id, @story FROM articles WHERE id = ANY(@articles) FOR KEY SHARE
		ON CONFLICT DO NOTHING`, pg.Args{"story": id, "articles": articles})
}
