package newsdb

import (
	"context"

	"github.com/uptrace/bun"

	"github.com/kiosque/kiosque/internal/news"
	"github.com/kiosque/kiosque/internal/news/headline"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// describeStories returns stories in the order of their ids, less any that has gone since.
// Only the articles that are shown count.
func describeStories(ctx context.Context, db pg.Reader, ids []int64, shown store.ArticleQuery) ([]news.Story, error) {
	leads, err := chooseLeads(ctx, db, ids, shown)
	if err != nil {
		return nil, err
	}
	return storiesUnder(ctx, db, leads, shown)
}

// chooseLeads returns the lead of each story that has some of a query's articles.
func chooseLeads(ctx context.Context, db pg.Reader, ids []int64, among store.ArticleQuery) ([]headline.Article, error) {
	titles, err := titlesOf(ctx, db, newestOf(db, storyKind, ids, among, headline.MaxArticles))
	if err != nil {
		return nil, err
	}
	byStory := groupBy(titles, func(a headline.Article) int64 { return a.Story })
	var leads []headline.Article
	for _, id := range ids {
		if options := headline.Options(byStory[id]); len(options) > 0 {
			leads = append(leads, options[0].Article)
		}
	}
	return leads, nil
}

// storiesUnder returns the story of each lead, in their order, less any that has gone since.
func storiesUnder(ctx context.Context, db pg.Reader, leads []headline.Article, shown store.ArticleQuery) ([]news.Story, error) {
	stories := []news.Story{}
	if len(leads) == 0 {
		return stories, nil
	}
	ids := pg.Column(leads, func(a headline.Article) int64 { return a.Story })
	shares, err := shares(ctx, db, selectMembers(db, shown).Where("m.story_id IN (?)", bun.List(ids)).
		ColumnExpr("m.story_id AS subject, a.outlet_id, a.listed_at"))
	if err != nil {
		return nil, err
	}
	articles, err := articlesByID(ctx, db, pg.Column(leads, func(a headline.Article) int64 { return a.ID }))
	if err != nil {
		return nil, err
	}
	subjects, err := nameSubjects(ctx, db, pg.Column(leads, func(a headline.Article) int64 { return a.Subject }), shown)
	if err != nil {
		return nil, err
	}
	choices, err := ChoicesOfStories(ctx, db, ids)
	if err != nil {
		return nil, err
	}
	for _, lead := range leads {
		article, found := articles[lead.ID]
		if !found || len(shares[lead.Story]) == 0 {
			continue
		}
		choice := choices[lead.Story]
		story := news.Story{
			ID: lead.Story, Title: article.Title, Lead: article,
			Pinned: choice.Pinned, Hidden: choice.Hidden, Reach: news.ReachOf(shares[lead.Story]),
		}
		if subject := subjects[lead.Subject]; subject != nil {
			story.Subject, story.Kicker = &subject.SubjectRef, subject.isKickerFor(lead)
		}
		if choice.Title != "" {
			story.Title, story.Retitled = choice.Title, true
		}
		stories = append(stories, story)
	}
	return stories, nil
}

func articlesByID(ctx context.Context, db pg.Reader, ids []int64) (map[int64]press.Article, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	articles, err := store.Articles(ctx, db, store.ArticleQuery{IDs: ids})
	return indexBy(articles, func(a press.Article) int64 { return a.ID }), err
}

func indexBy[Row any](rows []Row, id func(Row) int64) map[int64]Row {
	index := make(map[int64]Row, len(rows))
	for _, row := range rows {
		index[id(row)] = row
	}
	return index
}

func groupBy[Row any](rows []Row, id func(Row) int64) map[int64][]Row {
	groups := map[int64][]Row{}
	for _, row := range rows {
		groups[id(row)] = append(groups[id(row)], row)
	}
	return groups
}
