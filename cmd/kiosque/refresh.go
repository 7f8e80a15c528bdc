package main

import (
	"context"
	"errors"
	"slices"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
)

type refreshCommand struct {
	Slugs  []string   `arg:"" optional:"" name:"slug" help:"The outlets to read."`
	All    bool       `help:"Read every outlet that is not paused."`
	Only   press.Part `default:"all" enum:"all,feeds,facts,policy" help:"Read only feeds, facts or policy."`
	Reason string     `help:"Why, for the record."`
}

func (c refreshCommand) Validate() error {
	if c.All == (len(c.Slugs) > 0) {
		return errors.New("give either slugs or --all")
	}
	return nil
}

func (c refreshCommand) Run(ctx context.Context, a *app) error {
	if err := a.openGate(ctx); err != nil {
		return err
	}
	outlets, err := c.outlets(ctx, a)
	if err != nil {
		return err
	}
	part := c.Only
	if c.All && part == press.PartAll {
		part = press.PartNews // every outlet's own pages at once takes an explicit --only facts
	}
	ids, err := a.editor.Refresh(ctx, outlets, part, c.Reason)
	if err != nil {
		return err
	}
	selection := crawl.Selection{Urgent: true}
	// Naming every outlet would send the whole list with each search for a task.
	if !c.All {
		for _, outlet := range outlets {
			selection.Outlets = append(selection.Outlets, outlet.ID)
		}
	}
	if c.Only == press.PartAll {
		selection.Also = []press.Kind{press.KindFeed, press.KindPreview}
	}
	done, err := a.drain(ctx, selection)
	if err != nil {
		return err
	}
	// The rows, not our own count, tell the outcome: another process may have done the reading.
	refreshes, err := store.Refreshes(ctx, a.store, ids)
	if err != nil {
		return err
	}
	return show(a.out, refreshes, func(s *sheet) { describeRefreshes(s, refreshes, done, c.All) })
}

func (c refreshCommand) outlets(ctx context.Context, a *app) ([]press.Outlet, error) {
	if c.All {
		outlets, err := store.Outlets(ctx, a.store)
		return slices.DeleteFunc(outlets, func(o press.Outlet) bool { return o.Paused }), err
	}
	var outlets []press.Outlet
	for _, slug := range c.Slugs {
		outlet, err := store.Outlet(ctx, a.store, slug)
		if err != nil {
			return nil, err
		}
		outlets = append(outlets, outlet)
	}
	return outlets, nil
}

func describeRefreshes(s *sheet, refreshes []press.Refresh, done *summary, onlyTrouble bool) {
	readings, articles := 0, 0
	for _, refresh := range refreshes {
		for _, step := range refresh.Steps {
			read := step.Outcome == press.OutcomeRead || step.Outcome == press.OutcomeUnchanged
			if read {
				readings++
			}
			articles += step.NewArticles
			if !read || step.FoundChange() || !onlyTrouble {
				s.row(refresh.Media, string(step.Kind), step.URL, step.Summary, string(step.Detail))
			}
		}
		if refresh.Reservation != "" {
			s.row(refresh.Media, "mining", "", "reservation "+string(refresh.Reservation), "")
		}
	}
	s.line("%s refreshed: %s, %s, %s.", plural(len(refreshes), "outlet"), plural(readings, "reading"),
		plural(articles, "new article"), plural(done.Previews, "preview"))
	// The steps above have told the rest.
	done.Problems = slices.DeleteFunc(done.Problems, func(t trouble) bool { return t.Kind != press.KindPreview && t.Outcome != press.OutcomeRead })
	done.describeProblems(s)
}
