package desk

import (
	"net/url"
	"strings"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/carddb"
)

func onCard(handle func(*visit, press.Card) error) handler {
	return func(v *visit) error {
		asked := v.r.PathValue("slug")
		outlet, err := store.PresentOutlet(v.ctx, v.Store, asked)
		if err != nil {
			return err
		}
		if outlet.Slug != asked {
			return v.followMerge(asked, outlet.Slug)
		}
		card, err := carddb.Card(v.ctx, v.Store, asked)
		if err != nil {
			return err
		}
		return handle(v, card)
	}
}

// followMerge leads to the same page of the outlet that took another in. A form that was filled in
// for the former is shown again, and never applied to the latter.
func (v *visit) followMerge(former, present string) error {
	rest := strings.TrimPrefix(v.r.URL.Path, outletsPath+"/"+former)
	address := url.URL{Path: outletsPath + "/" + present + rest, RawQuery: v.r.URL.RawQuery}
	return v.redirect(address.RequestURI())
}

// sheet is the top of each of an outlet's pages.
type sheet struct {
	press.Card
	Path, Tab string
	// Domain is the one to exclude or limit for this outlet, or "" if it has no site of its own.
	Domain string
}

func sheetOf(card press.Card, tab string) sheet {
	place, _ := press.ParsePlace(string(card.SiteURL)) // an outlet may have no site
	if string(place) == place.Site() && press.SharedHost(string(card.SiteURL)) {
		place = "" // excluding it would stop every tenant of the platform
	}
	return sheet{Card: card, Path: outletPath(card.Slug), Tab: tab, Domain: string(place)}
}

type ownPage struct {
	Kind press.Kind
	press.Page
}

type outletPage struct {
	sheet
	OwnPages    []ownPage
	Parts       []option
	LastRefresh press.Refresh
	Articles    []press.Article
}

func showOutlet(v *visit, card press.Card) error {
	p := outletPage{sheet: sheetOf(card, "reading"), Parts: refreshParts()}
	for _, kind := range press.OwnPages {
		p.OwnPages = append(p.OwnPages, ownPage{kind, *card.Pages.Of(kind)})
	}
	offers, err := carddb.OffersPage(v.ctx, v.Store, card.ID)
	if err != nil {
		return err
	}
	if offers.URL != "" {
		p.OwnPages = append(p.OwnPages, ownPage{press.KindOffers, offers})
	}
	if p.LastRefresh, err = store.LastRefresh(v.ctx, v.Store, card.ID); err != nil {
		return err
	}
	const latest = 10
	if p.Articles, err = store.Articles(v.ctx, v.Store, store.ArticleQuery{Outlets: []int64{card.ID}, Limit: latest}); err != nil {
		return err
	}
	return show(v, "outlet", p)
}

func outletForm(key string, card press.Card, fields ...field) form {
	return form{Key: key, Subject: card.Name, About: card.Slug, Back: outletPath(card.Slug), Fields: append(fields, reason)}
}

func editOutlet(v *visit, card press.Card) error {
	f := outletForm("edit", card,
		watched("name", "text", card.Name),
		watched("site_url", "text", string(card.SiteURL)),
		watched("aliases", "textarea", strings.Join(card.Aliases, "\n")),
		watched("legal", "text", string(card.Pages.Legal.URL)),
		watched("charter", "text", string(card.Pages.Charter.URL)),
		watched("about", "text", string(card.Pages.About.URL)))
	return v.change(f, func(in input) error {
		edit := editor.OutletEdit{
			Name: in.changed("name"), SiteURL: in.changed("site_url"), Reason: in.reason(),
			Pages: editor.PagesEdit{Legal: in.changed("legal"), Charter: in.changed("charter"), About: in.changed("about")},
		}
		if in.changed("aliases") != nil {
			edit.Aliases = new(in.lines("aliases"))
		}
		return v.editor.Edit(v.ctx, card.Slug, edit)
	})
}

func pauseOutlet(v *visit, card press.Card) error {
	return v.change(outletForm("pause", card), func(in input) error { return v.editor.SetPaused(v.ctx, card.Slug, true, in.reason()) })
}

func resumeOutlet(v *visit, card press.Card) error {
	return v.change(outletForm("resume", card), func(in input) error { return v.editor.SetPaused(v.ctx, card.Slug, false, in.reason()) })
}

func enterReservation(v *visit, card press.Card) error {
	stance := field{Name: "reservation", Type: "radios", Required: true, Options: options("reservation", []string{"enter", "withdraw"}, "enter")}
	f := outletForm("reservation", card, stance, field{Name: "source_url"})
	f.Final = true
	return v.change(f, func(in input) error {
		return v.editor.SetReserved(v.ctx, card.Slug, in.Get("reservation") != "withdraw", in.text("source_url"), in.reason())
	})
}

func mergeOutlet(v *visit, card press.Card) error {
	into, err := v.outletChoice("into", "", card.Slug)
	if err != nil {
		return err
	}
	f := outletForm("merge", card, into)
	f.Final = true
	return v.ask(f, func(in input) error {
		if err := v.editor.Merge(v.ctx, card.Slug, in.Get("into"), in.reason()); err != nil {
			return err
		}
		return v.done(outletPath(in.Get("into")), f.Key)
	})
}

// outletChoice offers every outlet but the one with the slug except.
func (v *visit) outletChoice(name, chosen, except string) (field, error) {
	outlets, err := store.Outlets(v.ctx, v.Store)
	choice := field{Name: name, Type: "select", Required: true}
	for _, outlet := range outlets {
		if outlet.Slug != except {
			choice.Options = append(choice.Options, option{
				Value: outlet.Slug, Text: outlet.Name + " (" + outlet.Slug + ")", Chosen: outlet.Slug == chosen,
			})
		}
	}
	return choice, err
}

func removeOutlet(v *visit, card press.Card) error {
	f := outletForm("remove", card)
	f.Final = true
	return v.ask(f, func(in input) error {
		if err := v.editor.Remove(v.ctx, card.Slug, in.reason()); err != nil {
			return err
		}
		return v.done(outletsPath, f.Key)
	})
}
