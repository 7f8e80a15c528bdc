package editor

import (
	"context"
	"slices"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/registerdb"
)

// TitleChoice is an editor's choice of which title of the open data on ownership an outlet is.
type TitleChoice struct {
	Title  string `json:"title" doc:"One of the outlet's possible titles. Empty says that it is none of them." example:"Le Courrier du Levant"`
	Reason string `json:"reason,omitempty"`
}

// ChooseTitle decides where an outlet's chain starts in the open data. No later sync changes that.
func (e Editor) ChooseTitle(ctx context.Context, slug string, choice TitleChoice) error {
	return e.changeOutlet(ctx, slug, func(e txEditor, outlet press.Outlet) error {
		matches, err := registerdb.TitleMatches(ctx, e.tx, outlet.ID)
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(matches, func(m press.TitleMatch) bool { return choice.Title == "" || m.Title == choice.Title }) {
			return press.Invalidf("the open data has no title %.100q that fits the names of %s", choice.Title, slug)
		}
		if err := registerdb.ChooseTitle(ctx, e.tx, outlet.ID, choice.Title); err != nil {
			return err
		}
		if choice.Title == "" {
			return e.record(ctx, "reject titles", slug, "", choice.Reason)
		}
		return e.record(ctx, "confirm title", slug, choice.Title, choice.Reason)
	})
}
