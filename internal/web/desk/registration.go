package desk

import (
	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/registerdb"
	"github.com/kiosque/kiosque/internal/text"
)

type registrationPage struct {
	sheet
	Matches []press.RegistrationMatch
	// Rejectable says that a match is published or waits.
	Rejectable bool
	Search     string
	Found      []press.Registration
	More       bool
}

func showRegistration(v *visit, card press.Card) (err error) {
	const longestSearch = 200
	p := registrationPage{sheet: sheetOf(card, "registration"), Search: text.Truncate(text.Clean(v.query("q")), longestSearch)}
	if p.Matches, err = registerdb.RegistrationMatches(v.ctx, v.Store, card.ID); err != nil {
		return err
	}
	for _, match := range p.Matches {
		p.Rejectable = p.Rejectable || match.State != press.AttributionRejected
	}
	found, err := registerdb.SearchRegistrations(v.ctx, v.Store, p.Search, pageSize+1)
	if err != nil {
		return err
	}
	p.Found, p.More = found[:min(len(found), pageSize)], len(found) > pageSize
	return show(v, "registration", p)
}

// chooseRegistration confirms the row that the query names or, if it names none, rejects those that were matched.
func chooseRegistration(v *visit, card press.Card) error {
	id, f := text.Clean(v.query("row")), outletForm("unregister", card)
	f.Back += "/registration"
	if id != "" {
		entries, err := registerdb.Registrations(v.ctx, v.Store, registerdb.RegistrationQuery{IDs: []string{id}})
		if err != nil {
			return err
		}
		if len(entries) == 0 {
			return press.ErrNotFound
		}
		f.Key, f.Exhibit.Registration = "register", &entries[0]
	}
	return v.change(f, func(in input) error {
		return v.editor.ChooseRegistration(v.ctx, card.Slug, editor.RegistrationChoice{ID: id, Reason: in.reason()})
	})
}
