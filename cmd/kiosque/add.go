package main

import (
	"context"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/crawl/survey"
	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/carddb"
)

type addCommand struct {
	URL   string   `arg:"" name:"url" help:"The address of a site, of one of its articles, or of a feed."`
	Feed  []string `sep:"none" placeholder:"URL" help:"A feed of the site. With it, no request is sent."`
	Name  string   `help:"The outlet's name. By default, the one that the site gives."`
	Slug  string   `help:"The outlet's id in commands and addresses."`
	SIREN string   `name:"siren" help:"The publisher's SIREN."`
	Alias []string `sep:"none" help:"Another name under which regulators know the outlet."`
}

func (c addCommand) Run(ctx context.Context, a *app) error {
	draft, err := editor.DraftOf(c.URL, c.Feed)
	if err != nil {
		return err
	}
	draft.Name, draft.Slug, draft.SIREN, draft.Aliases = c.Name, c.Slug, c.SIREN, c.Alias
	draft.Named = c.Name != "" || c.Slug != ""

	open, reads := a.open, len(c.Feed) == 0
	if reads {
		open = a.openGate
	}
	if err := open(ctx); err != nil {
		return err
	}
	var added editor.Added
	if reads {
		added, err = a.editor.AddAddress(ctx, survey.Surveyor{Gate: a.gate}, c.URL, draft)
	} else {
		added, err = a.editor.Add(ctx, draft)
	}
	if err != nil {
		return err
	}
	done := &summary{}
	if reads {
		kind := press.KindHome
		if added.Feeds > 0 {
			kind = press.KindFeed
		}
		if done, err = a.drain(ctx, crawl.Selection{Outlets: []int64{added.Outlet.ID}, Urgent: true, Also: []press.Kind{kind}}); err != nil {
			return err
		}
	}
	card, err := carddb.Card(ctx, a.store, added.Outlet.Slug)
	if err != nil {
		return err
	}
	describe := func(s *sheet) { describeAdded(s, added, card, done) }
	if a.out.json && (len(card.Feeds) == 0 || len(added.Taken) > 0) {
		// The advice is not part of the card, and must not be lost.
		if err := show(output{stdout: a.out.stderr}, card, describe); err != nil {
			return err
		}
	}
	return show(a.out, card, describe)
}

func describeAdded(s *sheet, added editor.Added, card press.Card, done *summary) {
	verb := "Kept"
	if added.Created {
		verb = "Added"
	}
	s.line("%s %s (%s), with %s.", verb, card.Name, card.Slug, plural(len(card.Feeds), "feed"))
	for _, feed := range card.Feeds {
		s.row("", feed.URL, string(feed.Title))
	}
	for _, taken := range added.Taken {
		s.line("Left out: %s.", taken)
	}
	done.describeProblems(s)
	if len(card.Feeds) > 0 {
		return
	}
	s.line("")
	if home := card.Pages.Home; home.State == press.PageRead {
		s.line("Its home page advertises no feed that another outlet does not have.")
	} else {
		s.line("Its home page was not read (%s).", because(home.Rule, home.Detail))
	}
	s.line("If you know a feed's address: kiosque add %s --slug %s --feed URL", card.SiteURL, card.Slug)
}
