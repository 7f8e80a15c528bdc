package web

import (
	"net/http"

	"github.com/kiosque/kiosque/internal/press"
)

// sourcesView is the sources, by where they are read (X5).
type sourcesView struct{ Outlets, Official []press.Source }

func (s *site) sources(r *http.Request) (sourcesView, error) {
	var view sourcesView
	sources, err := s.Store.Sources(r.Context())
	for _, source := range sources {
		if source.Official {
			view.Official = append(view.Official, source)
		} else {
			view.Outlets = append(view.Outlets, source)
		}
	}
	return view, err
}
