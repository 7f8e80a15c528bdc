package arcom

import (
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
)

// Source describes Arcom's decisions.
var Source = registers.Source{
	Name:    press.SourceArcom,
	Title:   "Arcom's decisions",
	Page:    "https://www.arcom.fr/",
	Licence: registers.NoLicence,
	Every:   press.Day,
	Address: registers.Setting{Name: "ARCOM_URL", Default: DefaultURL, Help: "The root of Arcom's site."},
	Reader:  registers.DecisionSite{Listing: Listing, Feed: Feed, Page: Page},
}
