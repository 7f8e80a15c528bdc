package desk

import (
	"fmt"
	"strconv"

	"github.com/kiosque/kiosque/internal/news"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/newsdb"
)

type storiesPage struct {
	Search  string
	Stories []news.Story
	More    bool
}

func listStories(v *visit) error {
	stories, err := newsdb.Stories(v.ctx, v.Store, newsdb.StoryQuery{With: store.ArticleQuery{Search: v.query("q")}, Limit: pageSize + 1})
	if err != nil {
		return err
	}
	return show(v, "stories", storiesPage{v.query("q"), stories[:min(len(stories), pageSize)], len(stories) > pageSize})
}

func onStory(handle func(*visit, news.StoryCoverage) error) handler {
	return func(v *visit) error {
		story, err := newsdb.Story(v.ctx, v.Store, v.id())
		if err != nil {
			return err
		}
		return handle(v, story)
	}
}

func splitStory(v *visit, story news.StoryCoverage) error {
	articles := field{Name: "articles", Type: "checkboxes"}
	for _, article := range story.Articles {
		note := article.MediaName + ", " + v.pages.Locale(v.r).DateTime(article.ListedAt.Time)
		articles.Options = append(articles.Options, option{Value: strconv.FormatInt(article.ID, 10), Text: article.Title, Note: note})
	}
	return v.change(form{Key: "split", Subject: story.Title, Back: storiesPath, Fields: []field{articles, reason}}, func(in input) error {
		var ids []int64
		for _, id := range in.Values[articles.Name] {
			ids = append(ids, numberOrZero(id))
		}
		_, err := v.editor.SplitStory(v.ctx, story.ID, ids, in.reason())
		return err
	})
}

func mergeStory(v *visit, story news.StoryCoverage) error {
	const maxOffered = 500
	around := store.ArticleQuery{Since: story.FirstAt.Add(-news.StoryWindow), Until: story.LastAt.Add(news.StoryWindow)}
	others, err := newsdb.Stories(v.ctx, v.Store, newsdb.StoryQuery{With: around, Limit: maxOffered})
	if err != nil {
		return err
	}
	into := field{Name: "story", Type: "select", Required: true}
	for _, other := range others {
		if other.ID != story.ID {
			into.Options = append(into.Options, option{
				Value: strconv.FormatInt(other.ID, 10), Text: fmt.Sprintf("%s (%d)", other.Title, other.ArticleCount),
			})
		}
	}
	return v.change(form{Key: "join", Subject: story.Title, Back: storiesPath, Fields: []field{into, reason}}, func(in input) error {
		return v.editor.MergeStories(v.ctx, story.ID, numberOrZero(in.Get(into.Name)), in.reason())
	})
}
