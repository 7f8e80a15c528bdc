package main

import (
	"cmp"
	"context"
	"strconv"
	"strings"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers/catalogue"
	"github.com/kiosque/kiosque/internal/store/carddb"
	"github.com/kiosque/kiosque/internal/text"
)

type showCommand struct {
	Slug string `arg:"" help:"The outlet's slug."`
}

func (c showCommand) Run(ctx context.Context, a *app) error {
	if err := a.open(ctx); err != nil {
		return err
	}
	card, err := carddb.Card(ctx, a.store, c.Slug)
	if err != nil {
		return err
	}
	return show(a.out, card, func(s *sheet) {
		describeOutlet(s, card)
		describeFacts(s, card)
		describeOwnership(s, card)
		describeDecisions(s, card)
		describePages(s, card.Pages)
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
		if feed.Kind == press.KindSitemap {
			s.row("", "", "its news sitemap, for want of a feed")
		}
		s.row("", "", string(feed.State)+"; last read "+minute(feed.LastSuccessAt)+"; next "+minute(feed.NextAt))
		if why := because(feed.Rule, feed.Detail); why != "" {
			s.row("", "", why)
		}
		if !feed.NewestItemAt.IsZero() {
			s.row("", "", "newest item "+minute(feed.NewestItemAt))
		}
		if !feed.GapAt.IsZero() && !feed.GapDismissed {
			s.row("", "", "articles may be missing before "+minute(feed.GapAt))
		}
		for _, warning := range feed.Warnings {
			s.row("", "", "warning: "+warning)
		}
	}
}

func describeFacts(s *sheet, card press.Card) {
	s.heading("Facts")
	if len(card.Facts) == 0 {
		s.row("", "none yet")
	}
	for _, key := range press.FactKeys {
		fact, ok := card.Facts[key]
		if !ok {
			continue
		}
		s.row("", factLabel(key), fact.Value.String())
		source := cmp.Or(string(fact.SourceURL), string(fact.Origin)) + ", " + day(fact.CheckedAt)
		if fact.Origin == press.OriginEditor && fact.SourceURL != "" {
			source = "editor, from " + source
		}
		for _, register := range fact.ConfirmedBy {
			source += "; confirmed by " + string(register)
		}
		for _, other := range fact.Differing {
			source += "; another source differs: " + other.Source + " gives " + other.Value.String()
		}
		if fact.Quote != "" {
			s.row("", "", "“"+text.Truncate(string(fact.Quote), 100)+"”")
		}
		s.row("", "", "("+source+")")
	}
	if card.Mentions != nil && len(card.Mentions.NotFound) > 0 {
		labels := make([]string, len(card.Mentions.NotFound))
		for i, key := range card.Mentions.NotFound {
			labels[i] = factLabel(key)
		}
		s.row("", "Not found on its pages", strings.Join(labels, ", "))
	}
}

func factLabel(key press.FactKey) string {
	switch key {
	case press.FactSIREN, press.FactCPPAP, press.FactISSN:
		return strings.ToUpper(string(key))
	case press.FactCapital:
		return "Share capital (€)"
	default:
		words := strings.ReplaceAll(strings.TrimSuffix(string(key), "_name"), "_", " ")
		return strings.ToUpper(words[:1]) + words[1:]
	}
}

func describePages(s *sheet, pages press.Pages) {
	s.heading("Pages")
	for i, label := range []string{"Legal notice", "Charter", "About"} {
		page := pages.Of(press.OwnPages[i])
		s.row("", label, strings.ReplaceAll(string(page.State), "_", " "), string(page.URL)+" "+because(page.Rule, page.Detail))
	}
}

func describeOwnership(s *sheet, card press.Card) {
	if len(card.Ownership)+len(card.OwnershipNotes) == 0 {
		return
	}
	s.heading("Ownership")
	for _, stake := range card.Ownership {
		share := strings.ReplaceAll(string(stake.Relation), "_", " ")
		if stake.Percent != nil {
			share += " " + strconv.FormatFloat(*stake.Percent, 'f', -1, 64) + " % of"
		}
		s.row("", stake.Owner+" "+share+" "+stake.Owned, "("+stake.Source+", "+day(stake.AsOf)+")")
	}
	var owners press.Value
	for _, owner := range card.FinalOwners {
		owners.Holders = append(owners.Holders, press.Holder{Name: owner.Name, Percent: owner.Percent})
	}
	if len(owners.Holders) > 0 {
		s.row("", "In the end: "+owners.String())
	}
	if owner := card.MainOwner; owner != nil {
		s.row("", "Main owner: "+owner.Name, "("+owner.Source+", "+day(owner.AsOf)+")")
	} else {
		s.row("", "No main owner is known")
	}
	for _, note := range card.OwnershipNotes {
		s.row("", "Note on "+cmp.Or(note.About, card.Name)+": "+note.Text, "("+note.SourceURL+", "+day(note.AsOf)+")")
	}
}

func describeDecisions(s *sheet, card press.Card) {
	s.heading("Decisions")
	for _, decision := range card.Decisions {
		s.row("", day(decision.Date), decision.Source, outcomeOf(decision), text.Truncate(decision.Title, 80))
	}
	for _, summary := range card.DecisionSummaries {
		describeDecisionSummary(s, summary)
	}
	var checks []string
	for _, source := range catalogue.OnCards() {
		checks = append(checks, string(source)+" "+strings.ReplaceAll(string(card.Checks[source].State), "_", " "))
	}
	s.row("", "Sources: "+strings.Join(checks, ", "))
}
