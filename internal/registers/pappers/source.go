package pappers

import (
	"context"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
)

const keySetting registers.SettingName = "PAPPERS_KEY"

// Source describes Pappers.
var Source = registers.Source{
	Name:        press.SourcePappers,
	Title:       "Pappers",
	Page:        "https://www.pappers.fr/",
	Licence:     registers.PrivateLicence,
	Private:     true,
	Every:       press.Day,
	ReadWith:    press.SourceCompany,
	Address:     registers.Setting{Name: "PAPPERS_URL", Default: DefaultURL, Help: "The base of Pappers's API."},
	Credentials: []registers.Setting{{Name: keySetting, Help: "A key to Pappers's API."}},
	Reader: registers.CompanyLookup(func(ctx context.Context, a registers.Access, siren string) (press.Company, error) {
		return Lookup(ctx, a.Client, a.URL, a.Values[keySetting], siren)
	}),
}
