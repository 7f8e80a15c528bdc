package ownership

import (
	"context"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
)

// Source describes Le Monde diplomatique's open data.
var Source = registers.Source{
	Name:    press.SourceOwnership,
	Title:   "Médias français : qui possède quoi ? (Le Monde diplomatique)",
	Page:    pageURL,
	Licence: licence,
	Every:   registers.Week,
	Address: registers.Setting{Name: "OWNERSHIP_URL", Default: DefaultURL, Help: "The folder of the ownership files."},
	Reader: registers.OwnershipList(func(ctx context.Context, a registers.Access) (registers.OwnershipData, error) {
		return Fetch(ctx, a.Client, a.URL)
	}),
}
