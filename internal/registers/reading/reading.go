package reading

import (
	"context"
	"fmt"
	"time"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/crawl/gate"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/registers/assemblee"
	"github.com/kiosque/kiosque/internal/store/registerdb"
)

// reading is one sync of one official source.
type reading struct {
	Syncer
	source registers.Source
	gate   *gate.Pass
	run    registers.SourceRun
	// askedAt is when a person asked for it, or zero on the schedule.
	askedAt time.Time
	// idle says that there was nothing to ask the source.
	idle bool
	// resumeIn, if set, says that there is more to read, and when.
	resumeIn time.Duration
}

func (r *reading) url() string { return r.Setup.Values[r.source.Address.Name] }

func (r *reading) purpose() gate.Purpose {
	kind := press.KindOpenData
	if len(r.source.Credentials) > 0 {
		kind = press.KindKeyedAPI
	}
	return gate.Purpose{Kind: kind, Source: r.source.Name, AskedAt: r.askedAt, Bulk: r.source.Bulk}
}

func (r *reading) client() gate.SourceClient { return r.gate.SourceClient(r.purpose()) }

func (r *reading) access() registers.Access {
	return registers.Access{Client: r.client(), URL: r.url(), Values: r.Setup.Values, Now: r.Store.Now}
}

// read runs the source's reader, and stores what it returns.
func (r *reading) read(ctx context.Context) (err error) {
	defer crawl.RecoverInto(&err)
	switch reader := r.source.Reader.(type) {
	case registers.RegistrationList:
		return r.readRegistrations(ctx, reader)
	case registers.CompanyLookup:
		return r.readCompanies(ctx, reader)
	case registers.OwnershipList:
		return r.readOwnership(ctx, reader)
	case registers.DecisionList:
		return r.readDecisionList(ctx, reader)
	case registers.DecisionSite:
		return r.readDecisionSite(ctx, reader)
	case registers.DecisionSearch:
		return r.searchDecisions(ctx, reader)
	case assemblee.ArchiveReader:
		return r.readAssemblee(ctx)
	case assemblee.PhotoReader:
		return r.readPhotos(ctx)
	default:
		return fmt.Errorf("nothing stores what a %T reads", reader)
	}
}

func (r *reading) readRegistrations(ctx context.Context, fetch registers.RegistrationList) error {
	entries, err := fetch(ctx, r.access())
	if err != nil {
		return err
	}
	r.run.Records = len(entries)
	return gate.LedgerError(registerdb.ReplaceRegistrations(ctx, r.Store, entries))
}

func (r *reading) readOwnership(ctx context.Context, fetch registers.OwnershipList) error {
	data, err := fetch(ctx, r.access())
	if err != nil {
		return err
	}
	r.run.Records, r.run.AsOf = len(data.Stakes), data.AsOf
	return gate.LedgerError(registerdb.ReplaceOwnershipData(ctx, r.Store, data))
}

func (r *reading) readDecisionList(ctx context.Context, fetch registers.DecisionList) error {
	decisions, err := fetch(ctx, r.access())
	if err != nil {
		return err
	}
	r.run.Records = len(decisions)
	return gate.LedgerError(registerdb.SaveDecisions(ctx, r.Store, r.source.Name, decisions, true))
}
