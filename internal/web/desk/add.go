package desk

import (
	"net/http"
	"slices"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/carddb"
)

func addOutlet(v *visit) error {
	return v.ask(form{Key: "add", Back: outletsPath, Fields: []field{{Name: "address", Required: true}}}, func(in input) error {
		added, err := v.editor.Propose(v.ctx, in.text("address"))
		path := outletPath(added.Outlet.Slug)
		switch {
		case err != nil:
			return err
		case added.Feeds > 0:
			return v.done(path, "feeds")
		case added.Created:
			return v.redirect(path + "/feeds")
		default:
			return v.done(path, "known")
		}
	})
}

// chooseFeeds offers the feeds that an outlet's home page advertises, once it has been read.
func chooseFeeds(v *visit, card press.Card) error {
	refresh, err := store.LastRefresh(v.ctx, v.Store, card.ID)
	if err != nil {
		return err
	}
	// Read after the progress, or a reading that has just ended would show without the name that it found.
	if card, err = carddb.Card(v.ctx, v.Store, card.Slug); err != nil {
		return err
	}
	f := form{Key: "feeds", Subject: card.Name, Back: outletPath(card.Slug), Fields: []field{{Name: "other_feeds", Type: "textarea"}}}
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
	titles := map[string]string{}
	found := field{Name: "found", Type: "checkboxes"}
	for i, feed := range offered {
		titles[feed.URL] = feed.Title
		found.Options = append(found.Options, option{Value: feed.URL, Text: feed.Title, Note: feed.URL, Chosen: i == 0})
	}
	if len(offered) > 0 {
		f.Fields, f.Exhibit.Step = append([]field{found}, f.Fields...), nil
	}
	return v.change(f, func(in input) error {
		var chosen []press.FeedDraft
		for _, address := range slices.Concat(in.Values["found"], in.lines("other_feeds")) {
			chosen = append(chosen, press.FeedDraft{URL: address, Title: titles[address]})
		}
		return v.editor.ChooseFeeds(v.ctx, card.Slug, chosen)
	})
}
