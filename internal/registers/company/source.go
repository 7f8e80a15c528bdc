package company

import (
	"context"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
)

// Source describes the state's register of companies.
var Source = registers.Source{
	Name:    press.SourceCompany,
	Title:   "Recherche d'entreprises",
	Page:    "https://recherche-entreprises.api.gouv.fr/",
	Licence: registers.OpenLicence,
	Every:   press.Day,
	Address: registers.Setting{Name: "COMPANY_URL", Default: DefaultURL, Help: "The base of Recherche d'entreprises."},
	Reader: registers.CompanyLookup(func(ctx context.Context, a registers.Access, siren string) (press.Company, error) {
		return Lookup(ctx, a.Client, a.URL, siren)
	}),
}
