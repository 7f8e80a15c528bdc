package desk

import (
	"fmt"
	"slices"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
)

func refreshParts() []option {
	return options("part", []press.Part{press.PartFeeds, press.PartFacts, press.PartPolicy, press.PartAll}, press.PartFeeds)
}

func refreshOutlet(v *visit, card press.Card) error {
	parts := field{Name: "part", Type: "radios", Required: true, Options: refreshParts()}
	return v.ask(outletForm("refresh", card, parts), func(in input) error {
		if !slices.ContainsFunc(parts.Options, func(o option) bool { return o.Value == in.Get("part") }) {
			return press.Invalidf("choose what to refresh")
		}
		outlet, err := store.Outlet(v.ctx, v.Store, card.Slug)
		if err != nil {
			return err
		}
		ids, err := v.editor.Refresh(v.ctx, []press.Outlet{outlet}, press.Part(in.Get("part")), in.reason())
		if err != nil {
			return err
		}
		return v.redirect(fmt.Sprintf("%s/refreshes/%d", outletPath(card.Slug), ids[0]))
	})
}

type refreshPage struct {
	sheet
	Refresh press.Refresh
	// Counts of steps. One that was not needed is neither read nor missed.
	Ended, Read, Missed int
	NewArticles         int
}

func showRefresh(v *visit, card press.Card) error {
	refresh, err := store.Refresh(v.ctx, v.Store, v.id())
	if err != nil {
		return err
	}
	if refresh.Media != card.Slug {
		return press.ErrNotFound
	}
	p := refreshPage{sheet: sheetOf(card, ""), Refresh: refresh}
	for _, step := range refresh.Steps {
		switch {
		case step.Outcome == press.OutcomeWaiting:
			continue
		case step.Outcome == press.OutcomeRead, step.Outcome == press.OutcomeUnchanged:
			p.Read++
		case press.Rule(step.Rule) != press.RuleOwnPages:
			p.Missed++
		}
		p.Ended++
		p.NewArticles += step.NewArticles
	}
	return show(v, "refresh", p)
}
