package store

import (
	"context"
	"fmt"

	"github.com/uptrace/bun"

	"github.com/kiosque/kiosque/internal/press"
)

// maxStoryArticles is how many of a story's articles are listed.
const maxStoryArticles = 1000

// StoryQuery selects stories. Those with the most outlets come first, then those with the most articles.
type StoryQuery struct {
	// With selects the stories that have such an article; its page is ignored. With no Since, it
	// covers the press.StoryWindow before Until, or before now.
	With       ArticleQuery
	MinOutlets int
	After      StoryCursor
	Limit      int // 0 means all
}

// StoryCursor is a place in a ranking. A story that grows moves up, and may pass it.
type StoryCursor struct {
	Outlets, Articles int
	ID                int64
}

// Stories returns the stories that a query selects.
func (s *Store) Stories(ctx context.Context, query StoryQuery) ([]press.Story, error) {
	with := query.With
	if with.Since.IsZero() {
		end := with.Until
		if end.IsZero() {
			end = s.now()
		}
		with.Since = end.Add(-press.StoryWindow)
	}
	const rank = "count(DISTINCT a.outlet_id), count(*), m.story_id"
	q := s.selectMembers().ColumnExpr("m.story_id").
		Where("m.story_id IN (?)", s.selectArticles(with).Join("JOIN story_articles ON article_id = a.id").ColumnExpr("story_id")).
		GroupExpr("m.story_id").Having("count(DISTINCT a.outlet_id) >= ?", query.MinOutlets).
		OrderExpr("(" + rank + ") DESC").Limit(int64(query.Limit))
	if after := query.After; after.ID != 0 {
		q.Having("("+rank+") < (?, ?, ?)", after.Outlets, after.Articles, after.ID)
	}
	var ids []int64
	if err := q.Scan(ctx, &ids); err != nil {
		return nil, fmt.Errorf("rank stories: %w", err)
	}
	return s.describeStories(ctx, ids)
}

// Story returns a story with its articles. For the id of a merged story it returns the one that
// took it in, whose ID therefore differs.
func (s *Store) Story(ctx context.Context, id int64) (press.StoryCoverage, error) {
	current, err := s.CurrentStory(ctx, id)
	if err != nil {
		return press.StoryCoverage{}, err
	}
	found, err := s.describeStories(ctx, []int64{current})
	if err != nil {
		return press.StoryCoverage{}, err
	}
	if len(found) == 0 {
		return press.StoryCoverage{}, press.NotFoundf("story %d has just been merged or withdrawn", id)
	}
	articles, err := s.Articles(ctx, ArticleQuery{Story: current, Limit: maxStoryArticles})
	return press.StoryCoverage{Story: found[0], Articles: found[0].Cover(articles)}, err
}

// CurrentStory returns the id under which a story now goes.
func (s *Store) CurrentStory(ctx context.Context, id int64) (int64, error) {
	current, err := one[int64](ctx, s, `
		SELECT story_id FROM story_articles
		WHERE story_id = coalesce((SELECT story_id FROM story_redirects WHERE merged_id = $1), $1) LIMIT 1`, id)
	return current, named(err, "no story has the id %d", id)
}

func (s *Store) selectMembers() *bun.SelectQuery {
	return s.db.NewSelect().Conn(s.conn).TableExpr("story_articles AS m").Join("JOIN articles a ON a.id = m.article_id")
}

// describeStories returns stories in the order of their ids, less any that has gone since.
func (s *Store) describeStories(ctx context.Context, ids []int64) ([]press.Story, error) {
	stories := []press.Story{}
	if len(ids) == 0 {
		return stories, nil
	}
	members := func() *bun.SelectQuery { return s.selectMembers().Where("m.story_id IN (?)", bun.List(ids)) }
	shares, err := s.shares(ctx, members().ColumnExpr("m.story_id AS subject, a.outlet_id, a.listed_at"))
	if err != nil {
		return nil, err
	}
	// Where the lead was withdrawn or split off, the first article stands in.
	var leads []press.Article
	err = members().DistinctOn("m.story_id").ColumnExpr(articleColumns).
		OrderExpr("m.story_id, m.leads DESC, a.listed_at, a.id").Scan(ctx, &leads)
	if err != nil {
		return nil, fmt.Errorf("read lead articles: %w", err)
	}
	leadOf := make(map[int64]press.Article, len(leads))
	for _, lead := range leads {
		leadOf[*lead.StoryID] = lead
	}
	for _, id := range ids {
		if lead, ok := leadOf[id]; ok && len(shares[id]) > 0 {
			stories = append(stories, press.Story{ID: id, Title: lead.Title, Lead: lead, Reach: press.ReachOf(shares[id])})
		}
	}
	return stories, nil
}
