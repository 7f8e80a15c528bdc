package editor

import (
	"context"
	"slices"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/registerdb"
)

// TitleChoice is an editor's choice of which title of the open data on ownership an outlet is.
type TitleChoice struct {
	Title  string `json:"title" doc:"Any title of the open data. Empty rejects those that were matched." example:"Le Courrier du Levant"`
	Reason string `json:"reason,omitempty"`
}

// ChooseTitle decides where an outlet's chain starts in the open data. No later sync changes that.
func (e Editor) ChooseTitle(ctx context.Context, slug string, choice TitleChoice) error {
	return e.changeOutlet(ctx, slug, func(e txEditor, outlet press.Outlet) error {
		titles, err := registerdb.Titles(ctx, e.tx)
		if err != nil {
			return err
		}
		if choice.Title != "" && !slices.Contains(titles, choice.Title) {
			return press.Invalidf("the open data has no title %.100q", choice.Title)
		}
		if err := registerdb.ChooseTitle(ctx, e.tx, press.SourceOwnership, outlet.ID, choice.Title); err != nil {
			return err
		}
		if choice.Title == "" {
			return e.record("reject titles", slug, "", choice.Reason)
		}
		return e.record("confirm title", slug, choice.Title, choice.Reason)
	})
}

// RegistrationChoice is an editor's choice of which row of the CPPAP's list an outlet is.
type RegistrationChoice struct {
	ID     string `json:"id" maxLength:"400" doc:"The id of any row. Empty rejects those that were matched." example:"95488-le-courrier-du-levant"`
	Reason string `json:"reason,omitempty"`
}

// ChooseRegistration decides which row of the CPPAP's list gives an outlet its press status, its
// publisher and its SIREN. Later syncs bring that row up to date.
func (e Editor) ChooseRegistration(ctx context.Context, slug string, choice RegistrationChoice) error {
	return e.changeOutlet(ctx, slug, func(e txEditor, outlet press.Outlet) error {
		action, title := "reject registrations", ""
		if choice.ID != "" {
			entries, err := registerdb.Registrations(ctx, e.tx, registerdb.RegistrationQuery{IDs: []string{choice.ID}})
			if err != nil {
				return err
			}
			if len(entries) == 0 {
				return press.Invalidf("the CPPAP's list has no row %.100q", choice.ID)
			}
			action, title = "confirm registration", entries[0].Title
		}
		if err := registerdb.ChooseTitle(ctx, e.tx, press.SourceCPPAP, outlet.ID, choice.ID); err != nil {
			return err
		}
		return e.record(action, slug, title, choice.Reason)
	})
}
