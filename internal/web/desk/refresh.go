package desk

import (
	"fmt"
	"slices"
	"time"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/carddb"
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
	Closed              bool // robots.txt was read, and closes the site
	// Changed says that a feed has moved, a reservation has begun or ended, or a page states other
	// facts. Replaced is what those replace.
	Changed  bool
	Replaced []press.FactChange
}

func showRefresh(v *visit, card press.Card) error {
	refresh, err := store.Refresh(v.ctx, v.Store, v.id())
	if err != nil {
		return err
	}
	if refresh.Media != card.Slug {
		return press.ErrNotFound
	}
	// Read after the progress, or a reading that has just ended would show without the ban that it found.
	if card, err = carddb.Card(v.ctx, v.Store, card.Slug); err != nil {
		return err
	}
	p := refreshPage{sheet: sheetOf(card, ""), Refresh: refresh, Changed: refresh.Reservation != ""}
	var endedAt time.Time
	for _, step := range refresh.Steps {
		switch {
		case step.Outcome == press.OutcomeWaiting:
			continue
		case step.Outcome == press.OutcomeRead, step.Outcome == press.OutcomeUnchanged:
			p.Read++
		case step.Kind == press.KindPolicy && press.Rule(step.Rule) == press.RuleBan:
			p.Closed = true
		case press.Rule(step.Rule) != press.RuleOwnPages:
			p.Missed++
		}
		p.Ended++
		p.NewArticles += step.NewArticles
		p.Changed = p.Changed || step.FoundChange()
		if step.DoneAt.After(endedAt) {
			endedAt = step.DoneAt.Time
		}
	}
	if p.Replaced, err = carddb.FactChangesDuring(v.ctx, v.Store, card.ID, refresh.RequestedAt.Time, endedAt); err != nil {
		return err
	}
	return show(v, "refresh", p)
}
