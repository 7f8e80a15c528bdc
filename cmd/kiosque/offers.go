package main

import (
	"context"
	"strconv"
	"strings"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/carddb"
)

type offersCommand struct {
	Slug string `arg:"" help:"The outlet's slug."`
}

func (c offersCommand) Run(ctx context.Context, a *app) error {
	if err := a.open(ctx); err != nil {
		return err
	}
	reading, err := carddb.OfferReading(ctx, a.store, c.Slug)
	if err != nil {
		return err
	}
	return show(a.out, reading, func(s *sheet) { describeOffers(s, c.Slug, reading) })
}

func describeOffers(s *sheet, slug string, reading press.OfferReading) {
	page := reading.Page
	if page.URL == "" {
		s.line("Offers are not read. To turn them on: kiosque edit %s --offers URL", slug)
		return
	}
	s.line("%s: %s %s", page.URL, strings.ReplaceAll(string(page.State), "_", " "), because(page.Rule, page.Detail))
	if len(reading.Choices) > 0 {
		s.heading("This is a sitemap. Give one of its addresses to edit --offers")
		for _, choice := range reading.Choices {
			s.row("", choice)
		}
	}
	if len(reading.Offers) == 0 {
		return
	}
	standing := "private until an agreement is recorded"
	if reading.Public {
		standing = "public by agreement"
	}
	s.heading("Read " + day(reading.ReadAt) + ", " + standing)
	s.row("", "OFFER", "PRICE", "PERIOD", "UNTIL")
	for _, offer := range reading.Offers {
		s.row("", offer.Name, strconv.FormatFloat(offer.Price, 'f', 2, 64)+" "+offer.Currency, orDash(offer.Period), day(offer.ValidUntil))
	}
}
