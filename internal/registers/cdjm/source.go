package cdjm

import (
	"context"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
)

// Source describes the CDJM's opinions.
var Source = registers.Source{
	Name:    press.SourceCDJM,
	Title:   "CDJM's opinions",
	Page:    "https://cdjm.org/",
	Licence: registers.NoLicence,
	Every:   registers.Week,
	Address: registers.Setting{Name: "CDJM_URL", Default: DefaultURL, Help: "The CDJM's list."},
	Reader: registers.DecisionList(func(ctx context.Context, a registers.Access) ([]registers.SourceDecision, error) {
		return Fetch(ctx, a.Client, a.URL, a.Now())
	}),
}
