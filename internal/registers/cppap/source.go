package cppap

import (
	"context"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
)

// Source describes the CPPAP's list.
var Source = registers.Source{
	Name:    press.SourceCPPAP,
	Title:   "CPPAP's list of press publications",
	Page:    "https://www.data.gouv.fr/datasets/liste-des-publications-de-presse",
	Licence: registers.OpenLicence,
	Every:   registers.Week,
	Address: registers.Setting{Name: "CPPAP_URL", Default: DefaultURL, Help: "The CPPAP's data set, or its CSV file."},
	Bulk:    true,
	Reader: registers.RegistrationList(func(ctx context.Context, a registers.Access) ([]press.Registration, error) {
		return Fetch(ctx, a.Client, a.URL)
	}),
}
