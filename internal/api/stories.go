package api

import (
	"context"
	"fmt"
	"net/http"
	"strings"

	"github.com/kiosque/kiosque/internal/news"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/newsdb"
)

func (s *server) storyRoutes() {
	list := read("list-stories", "/v1/stories", "Stories", "List stories, those with the most outlets first")
	list.Description = "The filters select stories that have such an article, by default in the last 72 hours. " +
		"Counts are of the whole story, but tdm=none leaves out every other article, even as a lead."
	route(s, list, s.listStories)
	register(s, redirecting(read("get-story", "/v1/stories/{id}", "Stories", "Compare the coverage of a story")), s.getStory)
	route(s, read("get-coverage", coveragePath, "Stories", "Compare the coverage of a search"), s.getCoverage)

	split := forEditors("split-story", http.MethodPost, "/v1/stories/{id}/split", "Editing stories", "Move articles to a new story")
	split.DefaultStatus, split.Description = http.StatusCreated, "Only an editor's merge joins the two again."
	register(s, split, s.splitStory)
	route(s, forEditors("merge-story", http.MethodPost, "/v1/stories/{id}/merge", "Editing stories", "Fold a story into another"),
		func(ctx context.Context, in *idBody[StoryMerge]) (news.StoryCoverage, error) {
			return s.storyAfter(ctx, in.Body.Into, editorOf(ctx).MergeStories(ctx, in.ID, in.Body.Into, in.Body.Reason))
		})
	route(s, forEditors("add-to-story", http.MethodPost, "/v1/stories/{id}/articles", "Editing stories", "Add articles that are in no story"),
		func(ctx context.Context, in *idBody[ArticleChoice]) (news.StoryCoverage, error) {
			return s.storyAfter(ctx, in.ID, editorOf(ctx).AddToStory(ctx, in.ID, in.Body.Articles, in.Body.Reason))
		})
}

// StoryFilter is the parameters that select stories.
type StoryFilter struct {
	ArticleFilter
	MinOutlets int `query:"min_outlets" minimum:"1" maximum:"10000" default:"2"`
}

type storiesQuery struct {
	StoryFilter
	Paging
}

func (s *server) listStories(ctx context.Context, in *storiesQuery) (List[news.Story], error) {
	with, err := s.articleQuery(ctx, in.ArticleFilter)
	if err != nil {
		return List[news.Story]{}, err
	}
	placeOf := func(story news.Story) newsdb.StoryCursor {
		return newsdb.StoryCursor{Outlets: story.OutletCount, Articles: story.ArticleCount, ID: story.ID}
	}
	return paged(in.Paging, placeOf, func(after newsdb.StoryCursor, limit int) ([]news.Story, error) {
		return newsdb.Stories(ctx, s.Store, newsdb.StoryQuery{With: with, MinOutlets: in.MinOutlets, After: after, Limit: limit})
	})
}

func storyPath(id int64) string { return fmt.Sprint("/v1/stories/", id) }

func (s *server) getStory(ctx context.Context, in *IDPath) (*located[news.StoryCoverage], error) {
	story, err := newsdb.Story(ctx, s.Store, in.ID)
	answer := &located[news.StoryCoverage]{Status: http.StatusOK, Body: story}
	if story.ID != in.ID {
		answer.Status, answer.Location = http.StatusMovedPermanently, storyPath(story.ID)
	}
	return answer, err
}

type coverageQuery struct {
	ArticleFilter
	Limit int `query:"limit" minimum:"1" maximum:"1000" default:"200" doc:"How many of the newest articles to list. All are counted, and a search that finds over 100,000 is refused."`
}

func (s *server) getCoverage(ctx context.Context, in *coverageQuery) (news.Coverage, error) {
	if strings.TrimSpace(in.Search) == "" && in.Subject == 0 {
		return news.Coverage{}, press.Invalidf("q is missing: give the words of a subject")
	}
	query, err := s.articleQuery(ctx, in.ArticleFilter)
	if err != nil {
		return news.Coverage{}, err
	}
	query.Limit = in.Limit
	return newsdb.Coverage(ctx, s.Store, query)
}

// ArticleChoice names the articles that an editor moves.
type ArticleChoice struct {
	Articles []int64 `json:"articles" minItems:"1" maxItems:"1000" nullable:"false" doc:"Their ids."`
	Reason   string  `json:"reason,omitempty"`
}

// StoryMerge names the story that takes another in.
type StoryMerge struct {
	Into   int64  `json:"into" example:"317"`
	Reason string `json:"reason,omitempty"`
}

func (s *server) splitStory(ctx context.Context, in *idBody[ArticleChoice]) (*located[news.StoryCoverage], error) {
	id, err := editorOf(ctx).SplitStory(ctx, in.ID, in.Body.Articles, in.Body.Reason)
	story, err := s.storyAfter(ctx, id, err)
	return &located[news.StoryCoverage]{Status: http.StatusCreated, Location: storyPath(id), Body: story}, err
}

// storyAfter answers a write with the story as it now is.
func (s *server) storyAfter(ctx context.Context, id int64, err error) (news.StoryCoverage, error) {
	if err != nil {
		return news.StoryCoverage{}, err
	}
	return newsdb.Story(ctx, s.Store, id)
}
