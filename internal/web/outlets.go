package web

import (
	"net/http"
	"strings"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/carddb"
)

const outletsPerPage = 50

type outletsView struct {
	carddb.CardQuery
	Cards []press.Card
	Next  string
}

func (s *site) outlets(r *http.Request) (outletsView, error) {
	given := r.URL.Query()
	view := outletsView{CardQuery: carddb.CardQuery{
		Name: strings.TrimSpace(given.Get("q")), Owner: strings.TrimSpace(given.Get("owner")), After: given.Get("after"), Limit: outletsPerPage + 1,
	}}
	cards, err := carddb.Cards(r.Context(), s.Store, view.CardQuery)
	view.Cards, view.Next = paginate(r, cards, outletsPerPage, func(card press.Card) string { return card.Slug })
	return view, err
}
