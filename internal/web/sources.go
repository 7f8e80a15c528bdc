package web

import (
	"net/http"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/registerdb"
)

// sourcesView is the sources, by where they are read (X5).
type sourcesView struct{ Outlets, Official []press.Source }

func (s *site) sources(r *http.Request) (sourcesView, error) {
	var view sourcesView
	sources, err := registerdb.Sources(r.Context(), s.Store)
	for _, source := range sources {
		if source.Official {
			view.Official = append(view.Official, source)
		} else {
			view.Outlets = append(view.Outlets, source)
		}
	}
	return view, err
}
