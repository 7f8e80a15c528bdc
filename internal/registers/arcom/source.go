package arcom

import (
	"context"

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
	Reader:  registers.DecisionUpdates(read),
}

func read(ctx context.Context, a registers.Access, known registers.IsKnown) ([]registers.SourceDecision, error) {
	return Fetch(ctx, a.Client, a.URL, known)
}
