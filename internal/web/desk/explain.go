package desk

import (
	"context"
	"errors"
	"time"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/carddb"
)

// explain answers only on POST, because it may read a site's policy files.
func explain(v *visit) error {
	f := form{Key: "explain", Back: outletsPath, Fields: []field{{Name: "url", Required: true, Value: v.query("url")}}}
	return v.ask(f, func(in input) error {
		address, err := editor.Address(in.text("url"))
		if err != nil {
			return err
		}
		// A feed hosted elsewhere also answers to its outlet's site.
		owner, err := store.FeedOwner(v.ctx, v.Store, address)
		if err != nil && !errors.Is(err, press.ErrNotFound) {
			return err
		}
		ctx, cancel := context.WithTimeout(v.ctx, time.Minute)
		defer cancel()
		explanation, err := v.Gate.Explain(ctx, address, owner.SiteURL)
		if err != nil && ctx.Err() != nil {
			return press.Conflictf("the site's turn has not come: try again in a moment")
		}
		if err != nil {
			return err
		}
		if explanation.Feeds, err = carddb.FeedsBehind(v.ctx, v.Store, address); err != nil {
			return err
		}
		return show(v, "explanation", explanation)
	})
}
