package newsdb

import (
	"cmp"
	"context"
	"fmt"

	"github.com/uptrace/bun"

	"github.com/kiosque/kiosque/internal/news"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/pg"
)

const (
	// maxStoryArticles is how many of a story's articles are listed.
	maxStoryArticles = 1000
	// maxRanked is how many of a query's newest articles a ranking looks at, however long its period.
	maxRanked = 100_000
)

// StoryQuery selects stories. Those with the most outlets come first, then those with the most articles.
type StoryQuery struct {
	// With selects the stories that have such an article; its page is ignored. With no Since, it
	// covers the news.StoryWindow before Until, or before now.
	With       store.ArticleQuery
	MinOutlets int
	// WithHidden adds those that an editor has hidden, for the desk.
	WithHidden bool
	After      StoryCursor
	Limit      int // 0 means all
}

// StoryCursor is a place in a ranking. A story that grows moves up, and may pass it.
type StoryCursor struct {
	Outlets, Articles int
	ID                int64
}

// Stories returns the stories that a query selects.
func Stories(ctx context.Context, db pg.Reader, query StoryQuery) ([]news.Story, error) {
	with := query.With
	// A story's title is its lead's, so a query for what may be mined sees no other article.
	shown, err := store.ResolveOutlets(ctx, db, store.ArticleQuery{Unreserved: with.Unreserved})
	if err != nil {
		return nil, err
	}
	const rank = "count(DISTINCT a.outlet_id), count(*), m.story_id"
	q := selectMembers(db, shown).ColumnExpr("m.story_id").
		Where("m.story_id IN (?)", db.NewSelect().TableExpr("(?) AS a", selectRanked(db, with)).
			Join("JOIN story_articles ON article_id = a.id").ColumnExpr("story_id")).
		GroupExpr("m.story_id").Having("count(DISTINCT a.outlet_id) >= ?", query.MinOutlets).
		OrderExpr("(" + rank + ") DESC").Limit(int64(query.Limit))
	if !query.WithHidden {
		q.Where(storyIsShown)
	}
	if after := query.After; after.ID != 0 {
		q.Having("("+rank+") < (?, ?, ?)", after.Outlets, after.Articles, after.ID)
	}
	var ids []int64
	if err := q.Scan(ctx, &ids); err != nil {
		return nil, fmt.Errorf("rank stories: %w", err)
	}
	return describeStories(ctx, db, ids, shown)
}

// storyIsShown is a condition on the members m of a story.
const storyIsShown = "NOT EXISTS (SELECT FROM story_choices c WHERE c.story_id = m.story_id AND c.hidden)"

// selectRanked selects the id and outlet_id of the articles that bring their groups into a list.
func selectRanked(db pg.Reader, with store.ArticleQuery) *bun.SelectQuery {
	if with.Since.IsZero() {
		with.Since = cmp.Or(with.Until, db.Now()).Add(-news.StoryWindow)
	}
	return store.SelectArticles(db, with).ColumnExpr("a.id, a.outlet_id").OrderExpr("a.listed_at DESC").Limit(maxRanked)
}

// Story returns a story with its articles, even if it is hidden. For the id of a merged story it
// returns the one that took it in, whose ID therefore differs.
func Story(ctx context.Context, db pg.Reader, id int64) (news.StoryCoverage, error) {
	current, err := CurrentStory(ctx, db, id)
	if err != nil {
		return news.StoryCoverage{}, err
	}
	found, err := describeStories(ctx, db, []int64{current}, store.ArticleQuery{})
	if err != nil {
		return news.StoryCoverage{}, err
	}
	if len(found) == 0 {
		return news.StoryCoverage{}, press.NotFoundf("story %d has just been merged or withdrawn", id)
	}
	articles, err := store.Articles(ctx, db, store.ArticleQuery{Story: current, Limit: maxStoryArticles})
	if err != nil {
		return news.StoryCoverage{}, err
	}
	comparison, err := Compare(ctx, db, store.ArticleQuery{Story: current})
	return news.StoryCoverage{Story: found[0], Articles: found[0].Cover(articles), Comparison: comparison}, err
}

// CurrentStory returns the id under which a story now goes.
func CurrentStory(ctx context.Context, db pg.Reader, id int64) (int64, error) {
	current, err := storyKind.current(ctx, db, id)
	return current, pg.NotFoundf(err, "no story has the id %d", id)
}

// selectMembers starts a statement over those of a query's articles a that are members m of a story.
func selectMembers(db pg.Reader, among store.ArticleQuery) *bun.SelectQuery {
	return store.SelectArticles(db, among).Join("JOIN story_articles m ON m.article_id = a.id")
}
