package worker

import (
	"context"
	"errors"
	"strings"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/crawl/gate"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/registers/company"
	"github.com/kiosque/kiosque/internal/registers/legifrance"
	"github.com/kiosque/kiosque/internal/registers/pappers"
	"github.com/kiosque/kiosque/internal/store/carddb"
	"github.com/kiosque/kiosque/internal/store/pg"
	"github.com/kiosque/kiosque/internal/store/registerdb"
)

// lookupEvery is how often a source is asked about the same outlet. With Pappers, each time costs a credit.
const lookupEvery = 30 * press.Day

func (r *reading) readCompanies(ctx context.Context) error {
	return r.readRegister(ctx, func(siren string) (press.Company, error) {
		return company.Lookup(ctx, r.client(press.KindOpenData), r.url(), siren)
	})
}

func (r *reading) readPappers(ctx context.Context) error {
	return r.readRegister(ctx, func(siren string) (press.Company, error) {
		return pappers.Lookup(ctx, r.client(press.KindKeyedAPI), r.url(), r.Sources.PappersKey, siren)
	})
}

func (r *reading) readRegister(ctx context.Context, ask func(siren string) (press.Company, error)) error {
	sirenOf := func(outlet registers.OutletIdentity) string {
		return press.Sheet(outlet.Observations)[press.FactSIREN].Value.Text
	}
	return r.lookUp(ctx, sirenOf, func(siren string) (*press.Company, error) {
		record, err := ask(siren)
		return &record, err
	})
}

// readLegifrance searches for the publisher, since that is who goes to court; or else for the title.
func (r *reading) readLegifrance(ctx context.Context) error {
	known, err := registerdb.KnownDecisions(ctx, r.Store, press.SourceLegifrance)
	if err != nil {
		return gate.LedgerError(err)
	}
	session := legifrance.New(r.client(press.KindKeyedAPI), legifrance.Config{
		BaseURL: r.url(), TokenURL: r.Sources.PisteURL, ClientID: r.Sources.PisteClientID, ClientSecret: r.Sources.PisteClientSecret, Now: r.Store.Now,
	})
	namesOf := func(outlet registers.OutletIdentity) string {
		if publisher := press.Sheet(outlet.Observations)[press.FactPublisher].Value.Text; publisher != "" {
			return strings.Join(append([]string{publisher}, outlet.Aliases...), "\n")
		}
		return strings.Join(outlet.Names(), "\n")
	}
	return r.lookUp(ctx, namesOf, func(names string) (*press.Company, error) {
		rulings, err := session.Search(ctx, strings.Split(names, "\n"), func(reference string) bool { return known[reference] })
		if err != nil {
			return nil, err
		}
		for _, ruling := range rulings {
			known[ruling.Reference] = true
		}
		return nil, gate.LedgerError(registerdb.SaveDecisions(ctx, r.Store, press.SourceLegifrance, rulings, false))
	})
}

// lookUp asks the source about each outlet that is due, once for all those with the same subject.
// A failure about one subject does not keep the others from being asked.
func (r *reading) lookUp(ctx context.Context, subjectOf func(registers.OutletIdentity) string, ask func(subject string) (*press.Company, error)) error {
	outlets, err := registerdb.Identities(ctx, r.Store)
	if err != nil {
		return gate.LedgerError(err)
	}
	var subjects []string
	bySubject := map[string][]int64{}
	for _, outlet := range outlets {
		if subject := subjectOf(outlet); subject != "" && r.isDue(outlet.Lookup(r.run.Source), subject) {
			if bySubject[subject] == nil {
				subjects = append(subjects, subject)
			}
			bySubject[subject] = append(bySubject[subject], outlet.ID)
		}
	}
	r.idle = len(subjects) == 0
	var failure error
	for _, subject := range subjects {
		record, err := ask(subject)
		if _, stopped := errors.AsType[*gate.Stop](err); stopped || ctx.Err() != nil || errors.Is(err, registers.ErrCredentials) || errors.Is(err, gate.ErrLedger) {
			return err
		}
		lookup := press.Lookup{Source: r.run.Source, Subject: subject}
		if err == nil {
			r.run.Records++
		} else if record, lookup.Failure = nil, crawl.Detail(err.Error()); !errors.Is(err, press.ErrNotFound) {
			failure = err
		}
		if err := r.saveLookup(ctx, bySubject[subject], lookup, record); err != nil {
			return gate.LedgerError(err)
		}
	}
	return failure
}

func (r *reading) isDue(last press.Lookup, subject string) bool {
	age := r.Store.Now().Sub(last.CheckedAt.Time)
	retry := last.Failure != "" && (r.run.Attempts > 0 || age >= press.Day)
	return !r.askedAt.IsZero() || last.Subject != subject || age >= lookupEvery || retry
}

func (r *reading) saveLookup(ctx context.Context, outlets []int64, lookup press.Lookup, record *press.Company) error {
	return r.Store.InTx(ctx, func(tx *pg.Tx) error {
		for _, id := range outlets {
			exists, err := registerdb.SaveLookup(ctx, tx, id, lookup, record)
			if err == nil && exists && record != nil {
				err = saveCompanyFacts(ctx, tx, id, *record)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// saveCompanyFacts keeps, when a record is incomplete, what it was silent on.
func saveCompanyFacts(ctx context.Context, tx *pg.Tx, outletID int64, record press.Company) error {
	facts := record.Facts()
	if record.Incomplete {
		current, err := carddb.CurrentFacts(ctx, tx, outletID)
		if err != nil {
			return err
		}
		given := press.Sheet(facts)
		for _, fact := range current {
			if _, ok := given[fact.Key]; !ok && fact.Source == string(record.Source) {
				facts = append(facts, fact)
			}
		}
	}
	return carddb.ReplaceFacts(ctx, tx, outletID, press.OriginRegistry, string(record.Source), facts, tx.Now())
}
