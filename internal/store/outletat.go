package store

import (
	"context"
	"errors"
	"strings"

	"github.com/kiosque/kiosque/internal/news/lookup"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// Covering is the outlet whose home, present or former, covers an address most closely. It is zero if none does.
type Covering struct {
	press.Outlet
	// OnHost is false if the address is on a subdomain of that home, which may be another outlet's.
	OnHost bool
}

// OutletCovering returns the outlet that an address is under.
func OutletCovering(ctx context.Context, db pg.Reader, written string) (Covering, error) {
	address, err := lookup.Parse(written)
	if err != nil {
		return Covering{}, err
	}
	candidates, err := outletsTiedTo(ctx, db, address.Site())
	closest := address.AtHome(candidates)
	if err != nil || len(closest) == 0 {
		return Covering{}, err
	}
	outlet, err := Outlet(ctx, db, closest[0].Slug)
	return Covering{Outlet: outlet, OnHost: address.SharesHostWith(closest[0])}, err
}

// SlugAt returns the slug of the outlet whose feed, site or article is at an address that was typed
// in a search. It returns "" for any other search.
func SlugAt(ctx context.Context, db pg.Reader, search string) (string, error) {
	if !strings.Contains(search, ".") {
		return "", nil
	}
	if owner, err := FeedOwner(ctx, db, strings.TrimSpace(search)); !errors.Is(err, press.ErrNotFound) {
		return owner.Slug, err
	}
	var match Match
	address, err := lookup.Parse(search)
	if err == nil {
		match, err = Lookup(ctx, db, address)
	}
	if errors.Is(err, press.ErrInvalid) || errors.Is(err, press.ErrNotFound) {
		return "", nil
	}
	return match.Slug, err
}
