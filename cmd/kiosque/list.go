package main

import (
	"context"
	"fmt"
	"strconv"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/carddb"
)

type listCommand struct{}

func (listCommand) Run(ctx context.Context, a *app) error {
	if err := a.open(ctx); err != nil {
		return err
	}
	cards, err := carddb.Cards(ctx, a.store, carddb.CardQuery{})
	if err != nil {
		return err
	}
	return show(a.out, cards, func(s *sheet) {
		if len(cards) == 0 {
			s.line("No outlet yet. Add one with \"kiosque add URL\" or \"kiosque import FILE\".")
			return
		}
		s.row("SLUG", "NAME", "STATUS", "FEEDS OK", "ARTICLES", "MINING")
		for _, card := range cards {
			healthy := 0
			for _, feed := range card.Feeds {
				if feed.State == press.FeedOK {
					healthy++
				}
			}
			s.row(card.Slug, card.Name, status(card), fmt.Sprintf("%d/%d", healthy, len(card.Feeds)),
				strconv.FormatInt(card.ArticleCount, 10), card.TDM.State)
		}
	})
}

func status(card press.Card) string {
	if detail := card.StatusDetail; detail != nil {
		return fmt.Sprintf("%s (%s, %s)", card.Status, detail.Rule, detail.Scope)
	}
	return string(card.Status)
}
