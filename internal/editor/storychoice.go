package editor

import (
	"context"
	"fmt"

	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/newsdb"
)

const maxStoryTitle = 300

// StoryEdit is a change to how a story is shown. What is nil stays as it is.
type StoryEdit struct {
	Title  *string `json:"title,omitempty" doc:"Empty gives the story back its lead article's title." example:"Le pont de Valmore a rouvert"`
	Pinned *bool   `json:"pinned,omitempty" doc:"Keep it at the top of the front page."`
	Hidden *bool   `json:"hidden,omitempty" doc:"Take it off the front page, the lists and the feeds. Its articles stay."`
	Reason string  `json:"reason,omitempty"`
}

// EditStory retitles, pins or hides a story, or takes that back.
func (e Editor) EditStory(ctx context.Context, id int64, edit StoryEdit) error {
	return e.changeStory(ctx, id, func(e txEditor, id int64) error {
		before, err := newsdb.ChoicesOfStory(ctx, e.tx, id)
		if err != nil {
			return err
		}
		after, err := edit.appliedTo(before)
		if err != nil || after == before {
			return err
		}
		if err := newsdb.SaveStoryChoices(ctx, e.tx, id, after); err != nil {
			return err
		}
		for _, step := range []struct {
			taken          bool
			action, detail string
		}{
			{after.Title != before.Title, "retitle story", fmt.Sprintf("%q to %q", before.Title, after.Title)},
			{after.Pinned && !before.Pinned, "pin story", ""},
			{before.Pinned && !after.Pinned, "unpin story", ""},
			{after.Hidden && !before.Hidden, "hide story", ""},
			{before.Hidden && !after.Hidden, "show story", ""},
		} {
			if !step.taken {
				continue
			}
			if err := e.record(step.action, storyLabel(id), step.detail, edit.Reason); err != nil {
				return err
			}
		}
		return nil
	})
}

func (edit StoryEdit) appliedTo(choices newsdb.StoryChoices) (_ newsdb.StoryChoices, err error) {
	if edit.Pinned != nil {
		choices.Pinned = *edit.Pinned
	}
	if edit.Hidden != nil {
		choices.Hidden = *edit.Hidden
	}
	if edit.Title != nil {
		choices.Title, err = bounded("the title", *edit.Title, maxStoryTitle)
	}
	return choices, err
}

// SetArticleHidden takes an article out of everything public, or puts it back.
func (e Editor) SetArticleHidden(ctx context.Context, id int64, hidden bool, reason string) error {
	action, apply := "show article", newsdb.ShowArticle
	if hidden {
		action, apply = "hide article", newsdb.HideArticle
	}
	return e.changeGroups(ctx, func(e txEditor) error {
		article, err := store.Article(ctx, e.tx, id, store.WithHidden)
		if err != nil {
			return err
		}
		if changed, err := apply(ctx, e.tx, id); err != nil || !changed {
			return err
		}
		// The history outlives a purge, so it names the outlet and quotes nothing of the article.
		return e.record(action, fmt.Sprint("article ", id), "of "+article.Media, reason)
	})
}
