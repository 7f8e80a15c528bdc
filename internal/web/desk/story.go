package desk

import (
	"fmt"
	"strconv"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/news"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/newsdb"
)

// newsList is a page of stories, subjects or articles.
type newsList[T any] struct {
	Search string
	Chosen bool // only those that an editor has hidden, pinned or retitled
	Items  []T
	More   bool
}

// newsListOf takes one item more than a page holds, if there is one.
func newsListOf[T any](v *visit, items []T) newsList[T] {
	return newsList[T]{v.query("q"), v.query("chosen") != "", items[:min(len(items), pageSize)], len(items) > pageSize}
}

func listStories(v *visit) (err error) {
	var stories []news.Story
	with := store.ArticleQuery{Search: v.query("q")}
	if v.query("chosen") != "" {
		stories, err = newsdb.ChosenStories(v.ctx, v.Store, with, pageSize+1)
	} else {
		stories, err = newsdb.Stories(v.ctx, v.Store, newsdb.StoryQuery{With: with, WithHidden: true, Limit: pageSize + 1})
	}
	if err != nil {
		return err
	}
	return show(v, "stories", newsListOf(v, stories))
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

func editStory(v *visit, story news.StoryCoverage) error {
	title := watched("story_title", "text", "")
	if story.Retitled {
		title = watched(title.Name, title.Type, story.Title)
	}
	pinned, hidden := toggle("pinned", story.Pinned), toggle("hidden", story.Hidden)
	return v.change(form{Key: "present", Subject: story.Title, Back: storiesPath, Fields: []field{title, pinned, hidden, reason}}, func(in input) error {
		return v.editor.EditStory(v.ctx, story.ID, editor.StoryEdit{
			Title: in.changed(title.Name), Pinned: new(in.Has(pinned.Name)), Hidden: new(in.Has(hidden.Name)), Reason: in.reason(),
		})
	})
}

func (v *visit) articleOption(article news.CoveredArticle) option {
	note := article.MediaName + ", " + v.pages.Locale(v.r).DateTime(article.ListedAt.Time)
	return option{Value: strconv.FormatInt(article.ID, 10), Text: article.Title, Note: note}
}

func splitStory(v *visit, story news.StoryCoverage) error {
	articles := field{Name: "articles", Type: "checkboxes"}
	for _, article := range story.Articles {
		articles.Options = append(articles.Options, v.articleOption(article))
	}
	return v.change(form{Key: "split", Subject: story.Title, Back: storiesPath, Fields: []field{articles, reason}}, func(in input) error {
		_, err := v.editor.SplitStory(v.ctx, story.ID, in.ids(articles.Name), in.reason())
		return err
	})
}

// around selects the articles of the days of a story or a subject, and of those on either side.
func around(reach news.Reach) store.ArticleQuery {
	return store.ArticleQuery{Since: reach.FirstAt.Add(-news.StoryWindow), Until: reach.LastAt.Add(news.StoryWindow)}
}

func mergeStory(v *visit, story news.StoryCoverage) error {
	others, err := newsdb.Stories(v.ctx, v.Store, newsdb.StoryQuery{With: around(story.Reach), WithHidden: true, Limit: maxOffered})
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
