package main

import (
	"context"

	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/carddb"
	"github.com/kiosque/kiosque/internal/text"
)

const articlesInTable = 30

type articlesCommand struct {
	Slug  string `arg:"" help:"The outlet's slug."`
	Limit uint16 `help:"How many. By default 30, or all with --json."`
}

func (c articlesCommand) Run(ctx context.Context, a *app) error {
	if err := a.open(ctx); err != nil {
		return err
	}
	card, err := carddb.Card(ctx, a.store, c.Slug)
	if err != nil {
		return err
	}
	query := store.ArticleQuery{Outlets: []int64{card.ID}, Limit: int(c.Limit)}
	if c.Limit == 0 && !a.out.json {
		query.Limit = articlesInTable
	}
	articles, err := store.Articles(ctx, a.store, query)
	if err != nil {
		return err
	}
	return show(a.out, articles, func(s *sheet) {
		s.row("DATE", "TITLE", "IMAGE", "DESCRIPTION", "PREVIEW", "LINK")
		for _, article := range articles {
			s.row(minute(article.ListedAt), text.Truncate(article.Title, 70), orDash(article.ImageFrom), orDash(article.DescriptionFrom),
				string(article.PreviewState)+" "+string(article.PreviewRule), string(article.Link))
		}
		s.line("%d of %s.", len(articles), plural(int(card.ArticleCount), "article"))
	})
}
