package newsdb

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/uptrace/bun"

	"github.com/kiosque/kiosque/internal/news"
	"github.com/kiosque/kiosque/internal/news/headline"
	"github.com/kiosque/kiosque/internal/news/naming"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/pg"
)

const (
	// maxSubjectArticles is how many of a subject's newest articles are counted, since it may run for years.
	maxSubjectArticles = 20_000
	// maxSubjectStories is how many of its latest stories are listed.
	maxSubjectStories = 200
)

// SubjectQuery selects subjects that have at least two parts and two outlets. They are ranked by the
// outlets and then the articles that the query selects, or an old subject would always come first.
type SubjectQuery struct {
	// With selects the subjects that have such an article, as in a StoryQuery.
	With  store.ArticleQuery
	After StoryCursor // with the counts of a subject's Period
	Limit int         // 0 means all
}

// Subjects returns the subjects that a query selects.
func Subjects(ctx context.Context, db pg.Reader, query SubjectQuery) ([]news.Subject, error) {
	shown, err := store.ResolveOutlets(ctx, db, store.ArticleQuery{Unreserved: query.With.Unreserved})
	if err != nil {
		return nil, err
	}
	const rank = "(outlet_count, article_count, subject_id)"
	tallies := db.NewSelect().TableExpr("(?) AS a", selectRanked(db, query.With)).Join("JOIN subject_articles m ON m.article_id = a.id").
		ColumnExpr("m.subject_id, count(DISTINCT a.outlet_id) AS outlet_count, count(*) AS article_count").
		GroupExpr("m.subject_id").OrderExpr("2 DESC, 3 DESC, 1 DESC")
	members := store.SelectArticles(db, shown).Join("JOIN subject_articles m ON m.article_id = a.id").Where("m.subject_id = tally.subject_id").
		ColumnExpr("a.outlet_id, coalesce((SELECT story_id FROM story_articles WHERE article_id = a.id), -a.id) AS part").
		OrderExpr("m.article_id DESC").Limit(maxStoryArticles)
	q := db.NewSelect().TableExpr("(?) AS tally", tallies).ColumnExpr("tally.*").
		Where("(SELECT min(part) < max(part) AND min(outlet_id) < max(outlet_id) FROM (?) AS members)", members).
		OrderExpr("outlet_count DESC, article_count DESC, subject_id DESC").Limit(int64(query.Limit))
	if after := query.After; after.ID != 0 {
		q.Where(rank+" < (?, ?, ?)", after.Outlets, after.Articles, after.ID)
	}
	type ranked struct {
		SubjectID int64
		news.PeriodCounts
	}
	var rows []ranked
	if err := q.Scan(ctx, &rows); err != nil {
		return nil, fmt.Errorf("rank subjects: %w", err)
	}
	subjectOf := func(row ranked) int64 { return row.SubjectID }
	subjects, err := describeSubjects(ctx, db, pg.Column(rows, subjectOf), shown)
	periods := indexBy(rows, subjectOf)
	for i, subject := range subjects {
		subjects[i].Period = new(periods[subject.ID].PeriodCounts)
	}
	return subjects, err
}

// Subject returns a subject with its stories, less the hidden ones. For the id of a merged subject it
// returns the one that took it in, whose ID therefore differs.
func Subject(ctx context.Context, db pg.Reader, id int64) (news.SubjectStories, error) {
	current, err := CurrentSubject(ctx, db, id)
	if err != nil {
		return news.SubjectStories{}, err
	}
	found, err := describeSubjects(ctx, db, []int64{current}, store.ArticleQuery{})
	if err != nil {
		return news.SubjectStories{}, err
	}
	if len(found) == 0 {
		return news.SubjectStories{}, press.NotFoundf("subject %d has just been merged or withdrawn", id)
	}
	var ids []int64
	err = selectStoriesOf(db, []int64{current}, store.ArticleQuery{}).ColumnExpr("m.story_id").
		GroupExpr("m.story_id").OrderExpr("max(a.listed_at) DESC, m.story_id").Limit(maxSubjectStories).Scan(ctx, &ids)
	if err != nil {
		return news.SubjectStories{}, fmt.Errorf("list a subject's stories: %w", err)
	}
	stories, err := describeStories(ctx, db, ids, store.ArticleQuery{})
	slices.SortFunc(stories, func(a, b news.Story) int { return cmp.Or(a.FirstAt.Compare(b.FirstAt.Time), cmp.Compare(a.ID, b.ID)) })
	return news.SubjectStories{Subject: found[0], Stories: stories}, err
}

// CurrentSubject returns the id under which a subject now goes.
func CurrentSubject(ctx context.Context, db pg.Reader, id int64) (int64, error) {
	current, err := subjectKind.current(ctx, db, id)
	return current, pg.NotFoundf(err, "no subject has the id %d", id)
}

// selectStoriesOf starts a statement over those of some subjects' articles a that are members m of a story that is not hidden.
func selectStoriesOf(db pg.Reader, subjects []int64, shown store.ArticleQuery) *bun.SelectQuery {
	return db.NewSelect().TableExpr("(?) AS a", newestOf(db, subjectKind, subjects, shown, maxSubjectArticles)).
		Join("JOIN story_articles m ON m.article_id = a.id").Where(storyIsShown)
}

// describeSubjects returns subjects in the order of their ids, less any that has gone since.
func describeSubjects(ctx context.Context, db pg.Reader, ids []int64, shown store.ArticleQuery) ([]news.Subject, error) {
	subjects := []news.Subject{}
	if len(ids) == 0 {
		return subjects, nil
	}
	names, err := nameSubjects(ctx, db, ids, shown)
	if err != nil {
		return nil, err
	}
	shares, err := shares(ctx, db, newestOf(db, subjectKind, ids, shown, maxSubjectArticles).ColumnExpr("group_id AS subject"))
	if err != nil {
		return nil, err
	}
	type count struct {
		GroupID int64
		Stories int
	}
	var rows []count
	err = selectStoriesOf(db, ids, shown).ColumnExpr("group_id, count(DISTINCT m.story_id) AS stories").GroupExpr("group_id").Scan(ctx, &rows)
	if err != nil {
		return nil, fmt.Errorf("count subjects' stories: %w", err)
	}
	counts := indexBy(rows, func(row count) int64 { return row.GroupID })
	for _, id := range ids {
		if names[id] != nil && len(shares[id]) > 0 {
			subjects = append(subjects, news.Subject{SubjectRef: names[id].SubjectRef, StoryCount: counts[id].Stories, Reach: news.ReachOf(shares[id])})
		}
	}
	return subjects, nil
}

// namedSubject is a subject's name, with the articles that it was taken from.
type namedSubject struct {
	news.SubjectRef
	byEditor bool
	articles []headline.Article
}

// isKickerFor decides news.Story.Kicker for the story of a lead.
func (s *namedSubject) isKickerFor(lead headline.Article) bool {
	own := slices.DeleteFunc(slices.Clone(s.articles), func(a headline.Article) bool { return a.Story != lead.Story })
	return s.byEditor || (!s.Borrowed && s.Wide && naming.Fits(s.Name, append(own, lead)))
}

// nameSubjects names each of some subjects that still has an article.
func nameSubjects(ctx context.Context, db pg.Reader, ids []int64, shown store.ArticleQuery) (map[int64]*namedSubject, error) {
	titles, err := titlesOf(ctx, db, newestOf(db, subjectKind, ids, shown, naming.MaxArticles))
	if err != nil {
		return nil, err
	}
	type choice struct {
		SubjectID int64
		Name      string
	}
	rows, err := pg.All[choice](ctx, db, `SELECT subject_id, name FROM subject_choices WHERE subject_id = ANY(@ids)`, pg.Args{"ids": ids})
	if err != nil {
		return nil, fmt.Errorf("read editors' names for subjects: %w", err)
	}
	chosen := indexBy(rows, func(row choice) int64 { return row.SubjectID })
	stories, err := ChoicesOfStories(ctx, db, pg.Column(titles, func(a headline.Article) int64 { return a.Story }))
	if err != nil {
		return nil, err
	}

	subjects, quoted := map[int64]*namedSubject{}, map[int64]int64{}
	for id, articles := range groupBy(titles, func(a headline.Article) int64 { return a.Subject }) {
		subject := &namedSubject{news.SubjectRef{ID: id, Name: chosen[id].Name}, chosen[id].Name != "", articles}
		subject.Wide = len(articles) == naming.MaxArticles ||
			slices.ContainsFunc(articles[1:], func(a headline.Article) bool { return a.Story == 0 || a.Story != articles[0].Story })
		if !subject.byEditor {
			name := naming.Of(withoutHiddenStories(articles, stories))
			subject.Name, subject.Borrowed, quoted[id] = name.Text, name.Borrowed, name.From
		}
		subjects[id] = subject
	}
	sources, err := articlesByID(ctx, db, slices.Collect(maps.Values(quoted)))
	for id, article := range quoted {
		subjects[id].Quoted = new(sources[article])
	}
	return subjects, err
}

// withoutHiddenStories leaves out the articles of hidden stories, unless there is no other.
func withoutHiddenStories(articles []headline.Article, stories map[int64]StoryChoices) []headline.Article {
	if shown := slices.DeleteFunc(slices.Clone(articles), func(a headline.Article) bool { return stories[a.Story].Hidden }); len(shown) > 0 {
		return shown
	}
	return articles
}
