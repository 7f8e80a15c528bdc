package web

import (
	"cmp"
	"net/http"
	"slices"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/carddb"
)

type ownersView struct {
	// Final are at the top of their chains, and Between are owned by others.
	Final, Between []press.Owner
	Oldest         press.FinalOwner
	Days           int
}

// owners lists first those whose outlets weigh most.
func (s *site) owners(r *http.Request) (ownersView, error) {
	owners, err := carddb.Owners(r.Context(), s.Store)
	slices.SortStableFunc(owners, func(a, b press.Owner) int {
		return cmp.Or(
			cmp.Compare(b.Controls.ArticleCount+b.Stakes.ArticleCount, a.Controls.ArticleCount+a.Stakes.ArticleCount),
			cmp.Compare(len(b.Controls.Outlets)+len(b.Stakes.Outlets), len(a.Controls.Outlets)+len(a.Stakes.Outlets)),
			cmp.Compare(len(b.Controls.Outlets), len(a.Controls.Outlets)))
	})
	view := ownersView{Days: press.OwnerShareDays}
	for i, owner := range owners {
		if part := oldestPart(owner); i == 0 || part.AsOf.Before(view.Oldest.AsOf.Time) {
			view.Oldest = part
		}
		if owner.Final {
			view.Final = append(view.Final, owner)
		} else {
			view.Between = append(view.Between, owner)
		}
	}
	return view, err
}

type ownerPage struct {
	press.OwnerRecord
	Days int
}

func (s *site) owner(r *http.Request) (ownerPage, error) {
	record, err := carddb.Owner(r.Context(), s.Store, r.PathValue("slug"))
	return ownerPage{record, press.OwnerShareDays}, err
}

// Oldest returns the part that rests on the oldest data.
func (p ownerPage) Oldest() press.FinalOwner { return oldestPart(p.Owner) }

func oldestPart(owner press.Owner) press.FinalOwner {
	return slices.MinFunc(slices.Concat(owner.Controls.Outlets, owner.Stakes.Outlets), func(a, b press.Holding) int {
		return a.Part.AsOf.Compare(b.Part.AsOf.Time)
	}).Part
}

// OldestOwner returns the final owner that rests on the oldest data. The card must have one.
func (v cardView) OldestOwner() press.FinalOwner {
	return slices.MinFunc(v.FinalOwners, func(a, b press.FinalOwner) int { return a.AsOf.Compare(b.AsOf.Time) })
}
