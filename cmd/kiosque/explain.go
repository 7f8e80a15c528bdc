package main

import (
	"cmp"
	"context"
	"errors"

	"github.com/kiosque/kiosque/internal/crawl/gate"
	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/carddb"
)

type explainCommand struct {
	URL string `arg:"" name:"url" help:"The address. It is not requested, but its site's policy files may be."`
}

func (c explainCommand) Run(ctx context.Context, a *app) error {
	address, err := editor.Address(c.URL)
	if err != nil {
		return err
	}
	if err := a.openGate(ctx); err != nil {
		return err
	}
	// A feed hosted elsewhere also answers to its outlet's site.
	owner, err := store.FeedOwner(ctx, a.store, address)
	if err != nil && !errors.Is(err, press.ErrNotFound) {
		return err
	}
	explanation, err := a.gate.Explain(ctx, address, owner.SiteURL)
	if err != nil {
		return err
	}
	if explanation.Feeds, err = carddb.FeedsBehind(ctx, a.store, address); err != nil {
		return err
	}
	return show(a.out, explanation, func(s *sheet) {
		s.line("%s", explanation.URL)
		describeRuling(s, "Read as a feed", explanation.Feed)
		describeRuling(s, "Read as a page", explanation.Page)
		describeRuling(s, "Take its description", explanation.Description)
		for _, feed := range explanation.Feeds {
			s.row("", "Feed "+feed.URL, cmp.Or(string(feed.Problem(a.store.Now())), string(feed.State)), because(feed.Rule, feed.Detail))
		}
	})
}

func describeRuling(s *sheet, question string, ruling gate.Verdict) {
	verdict := "no"
	if ruling.Allowed {
		verdict = "yes"
	}
	if !ruling.Until.IsZero() {
		verdict = "not before " + minute(ruling.Until)
	}
	s.row("", question, verdict, because(ruling.Rule, ruling.Reason))
}
