package crawl

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"
)

const (
	// ClaimTerm is how long a claim lasts unless it is renewed, and so how long a dead worker can hold a site.
	ClaimTerm    = 20 * time.Second
	claimRenewal = ClaimTerm / 4
	// claimMargin is how long before a claim lapses its work stops, so that two processes do not overlap.
	claimMargin = 2 * time.Second
)

// ErrClaimLost says that a claim could not be renewed in time, or that another process has taken it.
var ErrClaimLost = errors.New("the claim was lost")

// KeepClaim renews a fresh claim in the background until stop has returned. A renewal that fails is
// logged and tried again. The returned context ends with ErrClaimLost when renew reports that the
// claim is no longer held, or when the claim is about to lapse.
func KeepClaim(ctx context.Context, logger *slog.Logger, claim Claim, renew func(context.Context) (held bool, err error)) (_ context.Context, stop func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	lose := func() {
		logger.Warn("stopping work whose claim was lost", "site", claim.Site)
		cancel(ErrClaimLost)
	}
	var renewing sync.WaitGroup
	renewing.Go(func() {
		lapse := time.AfterFunc(ClaimTerm-claimMargin, lose)
		defer lapse.Stop()
		ticker := time.NewTicker(claimRenewal)
		defer ticker.Stop()
		for {
			select {
			case <-ctx.Done():
				return
			case <-ticker.C:
			}
			askedAt := time.Now()
			held, err := renew(ctx)
			switch {
			case ctx.Err() != nil:
				return
			case err != nil:
				logger.Warn("cannot renew a claim, and will try again while it lasts", "site", claim.Site, "error", err)
			case held:
				lapse.Reset(ClaimTerm - claimMargin - time.Since(askedAt))
			default:
				lose()
			}
		}
	})
	return ctx, func() {
		cancel(nil)
		renewing.Wait()
	}
}
