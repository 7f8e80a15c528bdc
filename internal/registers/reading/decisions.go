package reading

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/kiosque/kiosque/internal/crawl/gate"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/store/registerdb"
)

// readDecisionSite stores each page as it is read, so that a failure loses none. The feed comes
// last, since its refusal would stop the rest.
func (r *reading) readDecisionSite(ctx context.Context, site registers.DecisionSite) error {
	started := r.Store.Now()
	listingErr := r.readListing(ctx, site)
	if stopsSite(listingErr) {
		return listingErr
	}
	pagesErr := r.readDecisionPages(ctx, site, started)
	if stopsSite(pagesErr) {
		return pagesErr
	}
	if err := r.readDecisionFeed(ctx, site); err != nil {
		return err
	}
	return errors.Join(listingErr, cmp.Or(pagesErr, r.readDecisionPages(ctx, site, started)))
}

// stopsSite reports whether an error about one page would recur with every other.
func stopsSite(err error) bool {
	stop, stopped := errors.AsType[*gate.Stop](err)
	return (stopped && stop.Site != "") || errors.Is(err, gate.ErrLedger) || errors.Is(err, context.Canceled)
}

// readListing counts decisions as known only once it has read the listing without a gap. Otherwise
// the next reading would stop at them, short of the pages that this one missed.
func (r *reading) readListing(ctx context.Context, site registers.DecisionSite) error {
	known, err := registerdb.KnownDecisions(ctx, r.Store, r.source.Name)
	if err != nil {
		return gate.LedgerError(err)
	}
	var failure error
	for decisions, err := range site.Listing(ctx, r.access(), func(reference string) bool { return known[reference] }) {
		if err == nil {
			r.run.Records += len(decisions)
			err = gate.LedgerError(registerdb.SaveListedDecisions(ctx, r.Store, r.source.Name, decisions, true))
		}
		if stopsSite(err) {
			return err
		}
		failure = cmp.Or(failure, err)
	}
	if failure != nil {
		return failure
	}
	return gate.LedgerError(registerdb.FinishListing(ctx, r.Store, r.source.Name))
}

// readDecisionFeed adds the decisions that only the feed has. Its errors are our database's alone.
func (r *reading) readDecisionFeed(ctx context.Context, site registers.DecisionSite) error {
	announced, err := site.Feed(ctx, r.access())
	if err != nil {
		r.Logger.Info("a source's optional feed was not read", "source", r.source.Name, "error", err)
		return nil
	}
	stored, err := registerdb.KnownDecisions(ctx, r.Store, r.source.Name)
	if err != nil {
		return gate.LedgerError(err)
	}
	announced = slices.DeleteFunc(announced, func(decision registers.SourceDecision) bool {
		_, listed := stored[decision.Reference]
		return listed
	})
	r.run.Records += len(announced)
	return gate.LedgerError(registerdb.SaveListedDecisions(ctx, r.Store, r.source.Name, announced, false))
}

// readDecisionPages asks once for each page that is unread and has not been tried since a given time.
func (r *reading) readDecisionPages(ctx context.Context, site registers.DecisionSite, since time.Time) error {
	unread, err := registerdb.UnreadDecisions(ctx, r.Store, r.source.Name, since)
	if err != nil {
		return gate.LedgerError(err)
	}
	var failures []error
	for _, decision := range unread {
		page, err := site.Page(ctx, r.access(), decision.SourceDecision)
		read := &page
		if err != nil {
			read, err = nil, fmt.Errorf("read the page of the decision %.80s: %w", decision.Reference, err)
			failures = append(failures, err)
		}
		if err := registerdb.SaveDecisionPage(ctx, r.Store, decision.ID, read); err != nil {
			return gate.LedgerError(err)
		}
		if stopsSite(err) {
			return err
		}
	}
	if len(failures) > 0 {
		return fmt.Errorf("%d of %d pages are still unread: %w", len(failures), len(unread), failures[0])
	}
	return nil
}
