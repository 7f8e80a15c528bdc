package newsdb

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/kiosque/kiosque/internal/news"
	"github.com/kiosque/kiosque/internal/news/front"
	"github.com/kiosque/kiosque/internal/news/headline"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// Front returns the front page as it now stands.
func Front(ctx context.Context, db pg.Reader) ([]news.FrontStory, error) {
	entries, err := composeFront(ctx, db)
	if err != nil {
		return nil, err
	}
	stories, err := storiesUnder(ctx, db, pg.Column(entries, func(e front.Entry) headline.Article { return e.Lead }), store.ArticleQuery{})
	if err != nil {
		return nil, err
	}
	var ids []int64
	for _, entry := range entries {
		ids = append(ids, pg.Column(entry.Others, func(a headline.Article) int64 { return a.ID })...)
	}
	articles, err := articlesByID(ctx, db, ids)
	if err != nil {
		return nil, err
	}
	entryOf := indexBy(entries, func(e front.Entry) int64 { return e.Story })
	page := make([]news.FrontStory, len(stories))
	for i, story := range stories {
		page[i] = news.FrontStory{Story: story, Headlines: []news.CoveredArticle{}}
		for _, other := range entryOf[story.ID].Others {
			page[i].Headlines = append(page[i].Headlines, story.Cover([]press.Article{articles[other.ID]})...)
		}
	}
	return page, nil
}

func composeFront(ctx context.Context, db pg.Reader) ([]front.Entry, error) {
	now := db.Now()
	titles, err := titlesOf(ctx, db, store.SelectArticles(db, store.ArticleQuery{Since: now.Add(-front.Span)}).ColumnExpr(titleColumns).
		Where("EXISTS (SELECT FROM subject_articles WHERE article_id = a.id) OR EXISTS (SELECT FROM story_articles WHERE article_id = a.id)").
		OrderExpr("a.listed_at DESC").Limit(front.MaxArticles))
	if err != nil {
		return nil, err
	}
	recent := groupBy(titles, func(a headline.Article) int64 { return a.Story })
	type row struct {
		StoryID        int64
		Pinned, Hidden bool
	}
	chosen, err := pg.All[row](ctx, db, `
		SELECT story_id, pinned, hidden FROM story_choices WHERE (pinned AND NOT hidden) OR (hidden AND story_id = ANY(@recent))`,
		pg.Args{"recent": pg.NotNull(slices.Collect(maps.Keys(recent)))})
	if err != nil {
		return nil, fmt.Errorf("read the pinned and hidden stories: %w", err)
	}
	choices := front.Choices{Pinned: map[int64]bool{}, Hidden: map[int64]bool{}}
	var quiet []int64 // pinned, with no recent article
	for _, choice := range chosen {
		choices.Pinned[choice.StoryID], choices.Hidden[choice.StoryID] = choice.Pinned, choice.Hidden
		if recent[choice.StoryID] == nil {
			quiet = append(quiet, choice.StoryID)
		}
	}
	older, err := titlesOf(ctx, db, newestOf(db, storyKind, quiet, store.ArticleQuery{}, headline.MaxArticles))
	return front.Compose(now, append(titles, older...), choices), err
}
