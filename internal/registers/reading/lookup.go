package reading

import (
	"context"
	"errors"
	"strings"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/crawl/gate"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/store/carddb"
	"github.com/kiosque/kiosque/internal/store/pg"
	"github.com/kiosque/kiosque/internal/store/registerdb"
)

// lookupEvery is how often a source is asked about the same outlet. With Pappers, each time costs a credit.
const lookupEvery = 30 * press.Day

// readCompanies asks a register about the SIREN on each outlet's card.
func (r *reading) readCompanies(ctx context.Context, ask registers.CompanyLookup) error {
	return r.lookUp(ctx, registers.OutletIdentity.SIREN, func(siren string) (*press.Company, error) {
		record, err := ask(ctx, r.access(), siren)
		return &record, err
	})
}

// searchDecisions searches for each outlet's publisher, since that is who goes to court, or else for its title.
func (r *reading) searchDecisions(ctx context.Context, open registers.DecisionSearch) error {
	known, err := registerdb.KnownDecisions(ctx, r.Store, r.source.Name)
	if err != nil {
		return gate.LedgerError(err)
	}
	session := open(r.access())
	namesOf := func(outlet registers.OutletIdentity) string {
		if publisher := outlet.Publisher(); publisher != "" {
			return strings.Join(append([]string{publisher}, outlet.Aliases...), "\n")
		}
		return strings.Join(outlet.Names(), "\n")
	}
	return r.lookUp(ctx, namesOf, func(names string) (*press.Company, error) {
		decisions, err := session.Search(ctx, strings.Split(names, "\n"), func(reference string) bool { return known[reference] })
		if err != nil {
			return nil, err
		}
		for _, decision := range decisions {
			known[decision.Reference] = true
		}
		return nil, gate.LedgerError(registerdb.SaveDecisions(ctx, r.Store, r.source.Name, decisions, false))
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
		if subject := subjectOf(outlet); subject != "" && r.isDue(outlet.Lookup(r.source.Name), subject) {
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
		if ctx.Err() != nil || endsReading(err) {
			return err
		}
		lookup := press.Lookup{Source: r.source.Name, Subject: subject}
		if err == nil {
			r.run.Records++
		} else {
			record = nil
			lookup.Failure = crawl.Detail(err.Error())
			if !errors.Is(err, press.ErrNotFound) {
				failure = err
			}
		}
		if err := r.saveLookup(ctx, bySubject[subject], lookup, record); err != nil {
			return gate.LedgerError(err)
		}
	}
	return failure
}

// endsReading reports whether an error about one subject would recur with every other.
func endsReading(err error) bool {
	_, stopped := errors.AsType[*gate.Stop](err)
	return stopped || errors.Is(err, registers.ErrCredentials) || errors.Is(err, gate.ErrLedger)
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

// saveCompanyFacts puts a company's record on a fact sheet. If the record is incomplete, the
// register's earlier values stay for the keys that it lacks.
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
