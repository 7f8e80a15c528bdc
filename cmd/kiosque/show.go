package main

import (
	"context"
	"strconv"
	"strings"

	"github.com/kiosque/kiosque/internal/press"
)

type showCommand struct {
	Slug string `arg:"" help:"The outlet's slug."`
}

func (c showCommand) Run(ctx context.Context, a *app) error {
	if err := a.open(ctx); err != nil {
		return err
	}
	card, err := a.store.Card(ctx, c.Slug)
	if err != nil {
		return err
	}
	return show(a.out, card, func(s *sheet) {
		describeOutlet(s, card)
		describeFeeds(s, card.Feeds)
	})
}

func describeOutlet(s *sheet, card press.Card) {
	s.line("%s (%s)", card.Name, card.Slug)
	s.row("", "Site", orDash(card.SiteURL))
	if len(card.Aliases) > 0 {
		s.row("", "Also known as", strings.Join(card.Aliases, ", "))
	}
	state := status(card)
	if detail := card.StatusDetail; detail != nil && !detail.Until.IsZero() {
		state += " until " + minute(detail.Until)
	}
	s.row("", "Status", state)
	s.row("", "Articles", strconv.FormatInt(card.ArticleCount, 10))
	mining := card.TDM.State
	if card.TDM.Via != "" {
		mining += ", by " + strings.ReplaceAll(string(card.TDM.Via), "_", " ") + " " + string(card.TDM.PolicyURL)
	}
	s.row("", "Text and data mining", mining)
	if len(card.TDM.Signals) > 0 {
		s.row("", "Other signals", strings.Join(card.TDM.Signals, ", "))
	}
}

func describeFeeds(s *sheet, feeds []press.FeedHealth) {
	s.heading("Feeds")
	if len(feeds) == 0 {
		s.row("", "none")
	}
	for _, feed := range feeds {
		s.row("", feed.URL)
		s.row("", "", string(feed.State)+"; last read "+minute(feed.LastSuccessAt)+"; next "+minute(feed.NextAt))
		if why := because(feed.Rule, feed.Detail); why != "" {
			s.row("", "", why)
		}
		if !feed.GapAt.IsZero() {
			s.row("", "", "articles may be missing before "+minute(feed.GapAt))
		}
		for _, warning := range feed.Warnings {
			s.row("", "", "warning: "+warning)
		}
	}
}
