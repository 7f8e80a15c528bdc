package editor

import (
	"context"
	"fmt"
	"slices"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/newsdb"
	"github.com/kiosque/kiosque/internal/store/pg"
)

const maxMovedArticles = 1000

// SplitStory moves some of a story's articles to a new story, and returns its id. Grouping never
// joins the two again, though either may still grow.
func (e Editor) SplitStory(ctx context.Context, id int64, articles []int64, reason string) (created int64, err error) {
	err = e.changeStory(ctx, id, func(e txEditor, id int64) error {
		chosen, err := e.chosenArticles(ctx, articles)
		if err != nil {
			return err
		}
		for _, article := range chosen {
			if article.StoryID == nil || *article.StoryID != id {
				return press.Invalidf("article %d is not in story %d", article.ID, id)
			}
		}
		members, err := store.Articles(ctx, e.tx, store.ArticleQuery{Story: id, Limit: len(chosen) + 1})
		if err != nil {
			return err
		}
		if len(members) == len(chosen) {
			return press.Invalidf("a split must leave at least one article in story %d", id)
		}
		if created, err = newsdb.SplitStory(ctx, e.tx, id, articles); err != nil {
			return err
		}
		return e.record("split story", storyLabel(id), fmt.Sprintf("articles %v to story %d", articles, created), reason)
	})
	return created, err
}

// MergeStories folds a story into another, to which its id then redirects. It undoes a split between them.
func (e Editor) MergeStories(ctx context.Context, from, into int64, reason string) error {
	return e.changeStory(ctx, from, func(e txEditor, current int64) error {
		target, err := newsdb.CurrentStory(ctx, e.tx, into)
		if err != nil {
			return err
		}
		if current == target {
			return press.Conflictf("%d and %d are already the same story", from, into)
		}
		moved, err := store.Articles(ctx, e.tx, store.ArticleQuery{Story: current, Limit: maxMovedArticles})
		if err != nil {
			return err
		}
		articles := pg.Column(moved, func(a press.Article) int64 { return a.ID })
		if err := newsdb.MergeStory(ctx, e.tx, current, target); err != nil {
			return err
		}
		return e.record("merge story", storyLabel(current), fmt.Sprintf("articles %s into story %d", listIDs(articles), target), reason)
	})
}

// AddToStory gives a story articles that grouping left on their own.
func (e Editor) AddToStory(ctx context.Context, id int64, articles []int64, reason string) error {
	return e.changeStory(ctx, id, func(e txEditor, id int64) error {
		chosen, err := e.chosenArticles(ctx, articles)
		if err != nil {
			return err
		}
		for _, article := range chosen {
			if article.StoryID != nil && *article.StoryID != id {
				return press.Conflictf("article %d is in story %d: split it off, then merge", article.ID, *article.StoryID)
			}
		}
		if err := newsdb.AddToStory(ctx, e.tx, id, articles); err != nil {
			return err
		}
		return e.record("add to story", storyLabel(id), fmt.Sprintf("articles %v", articles), reason)
	})
}

// changeGroups runs a change between two rounds of grouping, and has the next one load what is stored.
func (e Editor) changeGroups(ctx context.Context, apply func(txEditor) error) error {
	return e.inTx(ctx, func(e txEditor) error {
		if err := newsdb.LockStories(ctx, e.tx); err != nil {
			return err
		}
		if err := apply(e); err != nil {
			return err
		}
		_, err := newsdb.AdvanceGrouping(ctx, e.tx)
		return err
	})
}

// changeStory runs a change on the id that a story has once it is its turn.
func (e Editor) changeStory(ctx context.Context, id int64, apply func(e txEditor, current int64) error) error {
	return e.changeGroups(ctx, func(e txEditor) error {
		current, err := newsdb.CurrentStory(ctx, e.tx, id)
		if err != nil {
			return err
		}
		return apply(e, current)
	})
}

// chosenArticles returns the articles with some ids, all of which must exist.
func (e txEditor) chosenArticles(ctx context.Context, ids []int64) ([]press.Article, error) {
	if len(ids) == 0 || len(ids) > maxMovedArticles {
		return nil, press.Invalidf("choose from 1 to %d articles", maxMovedArticles)
	}
	articles, err := store.Articles(ctx, e.tx, store.ArticleQuery{IDs: ids})
	if err != nil {
		return nil, err
	}
	for _, id := range ids {
		if !slices.ContainsFunc(articles, func(a press.Article) bool { return a.ID == id }) {
			return nil, press.Invalidf("no article has the id %d", id)
		}
	}
	return articles, nil
}

func storyLabel(id int64) string { return fmt.Sprint("story ", id) }

// listIDs writes distinct ids for the history, and only counts those past the first hundred.
func listIDs(ids []int64) string {
	const most = 100
	ids = slices.Compact(slices.Sorted(slices.Values(ids)))
	if len(ids) > most {
		return fmt.Sprintf("%v and %d more", ids[:most], len(ids)-most)
	}
	return fmt.Sprint(ids)
}
