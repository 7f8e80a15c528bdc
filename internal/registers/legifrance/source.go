package legifrance

import (
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
)

const (
	tokenURLSetting     registers.SettingName = "PISTE_URL"
	clientIDSetting     registers.SettingName = "PISTE_CLIENT_ID"
	clientSecretSetting registers.SettingName = "PISTE_CLIENT_SECRET"
)

// Source describes Légifrance.
var Source = registers.Source{
	Name:    press.SourceLegifrance,
	Title:   "Légifrance",
	Page:    "https://www.legifrance.gouv.fr/",
	Licence: registers.OpenLicence,
	Every:   press.Day,
	Address: registers.Setting{Name: "LEGIFRANCE_URL", Default: DefaultURL, Help: "The base of Légifrance's API."},
	OtherAddresses: []registers.Setting{
		{Name: tokenURLSetting, Derive: TokenURL, Help: "Where to get its tokens. By default, it follows from that base."},
	},
	Credentials: []registers.Setting{
		{Name: clientIDSetting, Help: "A PISTE application, for Légifrance."},
		{Name: clientSecretSetting, Help: "Its secret."},
	},
	Reader: registers.DecisionSearch(func(a registers.Access) registers.Searcher {
		return New(a.Client, Config{
			BaseURL:      a.URL,
			TokenURL:     a.Values[tokenURLSetting],
			ClientID:     a.Values[clientIDSetting],
			ClientSecret: a.Values[clientSecretSetting],
			Now:          a.Now,
		})
	}),
}
