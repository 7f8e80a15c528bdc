package desk

import (
	"errors"
	"net/http"
	"net/url"
	"slices"

	"github.com/kiosque/kiosque/internal/crawl/survey"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/carddb"
	"github.com/kiosque/kiosque/internal/text"
)

const (
	addPath     = outletsPath + "/-/add"
	confirmPath = addPath + "/confirm"
)

// addOutlet reads an address, and stores nothing public: confirmOutlet does.
func addOutlet(v *visit) error {
	f := form{Key: "add", Back: outletsPath, Fields: []field{{Name: "address", Required: true, Value: v.query("address")}}}
	return v.ask(f, func(in input) error {
		proposal, err := v.editor.Propose(v.ctx, survey.Surveyor{Gate: v.Gate}, in.text("address"))
		switch {
		case err != nil:
			return err
		case proposal.Followed:
			return v.done(outletPath(proposal.Outlet.Slug), "known")
		default:
			return v.redirect(confirmPath + "?" + url.Values{"address": {in.text("address")}}.Encode())
		}
	})
}

// confirmOutlet shows what was found at an address, for the editor to amend and confirm.
func confirmOutlet(v *visit) error {
	proposal, err := v.editor.Proposed(v.ctx, v.query("address"))
	switch {
	case errors.Is(err, press.ErrNotFound), errors.Is(err, press.ErrInvalid):
		return v.redirect(addPath + "?" + url.Values{"address": {v.query("address")}}.Encode())
	case err != nil:
		return err
	case proposal.Followed:
		return v.done(outletPath(proposal.Outlet.Slug), "known")
	}
	f := form{Key: "new_feed", Subject: proposal.Outlet.Name, Back: outletsPath}
	if proposal.Outlet.ID == 0 {
		f.Key, f.Fields = "confirm", []field{
			{Name: "name", Value: proposal.Name, Required: true},
			{Name: "home", Value: proposal.SiteURL, Required: proposal.SiteURL != ""},
		}
	}
	f.Fields = append(f.Fields, feedFields(proposal.Feeds, true)...)
	if len(proposal.Feeds) == 0 {
		f.Exhibit.Step = &press.RefreshStep{Outcome: press.OutcomeRead}
		if proposal.Detail != "" {
			f.Exhibit.Step = &press.RefreshStep{Outcome: press.OutcomeNotSent, Rule: press.Text(proposal.Rule), Detail: press.Text(proposal.Detail)}
		}
	}
	return v.ask(f, func(in input) error {
		chosen := press.Draft{Slug: proposal.Outlet.Slug, Name: in.text("name"), SiteURL: in.text("home"), Feeds: chosenFeeds(in, proposal.Feeds)}
		if len(chosen.Feeds) == 0 && len(proposal.Feeds) > 0 {
			return press.Invalidf("choose a feed, or give the address of one")
		}
		added, err := v.editor.Confirm(v.ctx, chosen, proposal.Feeds)
		switch {
		case err != nil:
			return err
		case added.Created:
			return v.done(outletPath(added.Outlet.Slug), "confirm")
		default:
			return v.done(outletPath(added.Outlet.Slug), "feeds")
		}
	})
}

// feedFields offers some feeds, and room for others.
func feedFields(offered []press.FeedDraft, tickFirst bool) []field {
	others := field{Name: "other_feeds", Type: "textarea"}
	if len(offered) == 0 {
		return []field{others}
	}
	found := field{Name: "found", Type: "checkboxes"}
	for i, feed := range offered {
		found.Options = append(found.Options, option{Value: feed.URL, Text: feed.Title, Note: feed.URL, Chosen: tickFirst && i == 0})
	}
	return []field{found, others}
}

// chosenFeeds reads feedFields.
func chosenFeeds(in input, offered []press.FeedDraft) []press.FeedDraft {
	var chosen []press.FeedDraft
	for _, address := range slices.Concat(in.Values["found"], in.lines("other_feeds")) {
		feed := press.FeedDraft{URL: address}
		if i := slices.IndexFunc(offered, func(other press.FeedDraft) bool { return other.URL == address }); i >= 0 {
			feed = offered[i]
		}
		chosen = append(chosen, feed)
	}
	return chosen
}

// chooseFeeds offers the feeds that an outlet's home page advertises, but for those that it has.
func chooseFeeds(v *visit, card press.Card) error {
	refresh, err := store.LastRefresh(v.ctx, v.Store, card.ID)
	if err != nil {
		return err
	}
	// Read after the progress, or a reading that has just ended would show without the name that it found.
	if card, err = carddb.Card(v.ctx, v.Store, card.Slug); err != nil {
		return err
	}
	f := form{Key: "feeds", Subject: card.Name, Back: outletPath(card.Slug)}
	if i := slices.IndexFunc(refresh.Steps, func(s press.RefreshStep) bool { return s.Kind == press.KindHome }); i >= 0 && len(card.Feeds) == 0 {
		f.Exhibit.Step = &refresh.Steps[i]
		if f.Exhibit.Step.Outcome == press.OutcomeWaiting && v.r.Method != http.MethodPost {
			return show(v, "searching", card)
		}
	}
	offered, err := carddb.OfferedFeeds(v.ctx, v.Store, card.ID)
	if err != nil {
		return err
	}
	if len(offered) > 0 {
		f.Exhibit.Step = nil
	}
	offered = slices.DeleteFunc(offered, func(feed press.FeedDraft) bool {
		return slices.ContainsFunc(card.Feeds, func(had press.FeedHealth) bool { return text.Identity(had.URL) == text.Identity(feed.URL) })
	})
	f.Fields = feedFields(offered, len(card.Feeds) == 0)
	return v.change(f, func(in input) error { return v.editor.ChooseFeeds(v.ctx, card.Slug, chosenFeeds(in, offered)) })
}
