package desk

import (
	"cmp"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/registerdb"
)

// chooseTitle offers the titles of the ownership data that were matched, then all the others.
func chooseTitle(v *visit, card press.Card) error {
	matches, err := registerdb.TitleMatches(v.ctx, v.Store, card.ID)
	if err != nil {
		return err
	}
	titles, err := registerdb.Titles(v.ctx, v.Store)
	if err != nil {
		return err
	}
	matched, other := field{Name: "listed_as", Type: "radios"}, field{Name: "other_title", Type: "select"}
	for _, match := range matches {
		matched.Options = append(matched.Options, option{Value: match.Title, Text: match.Title, Chosen: match.State == press.AttributionConfirmed})
	}
	matched.Options = append(matched.Options, option{Label: "owner.no_title"})
	for _, title := range titles {
		other.Options = append(other.Options, option{Value: title, Text: title})
	}
	f := outletForm("listing", card, matched, other)
	f.Back += "/owners"
	return v.change(f, func(in input) error {
		title := cmp.Or(in.Get(other.Name), in.Get(matched.Name))
		if title == "" && !in.Has(matched.Name) {
			return press.Invalidf("choose a title, or none")
		}
		return v.editor.ChooseTitle(v.ctx, card.Slug, editor.TitleChoice{Title: title, Reason: in.reason()})
	})
}
