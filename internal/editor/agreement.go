package editor

import (
	"cmp"
	"context"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers/catalogue"
	"github.com/kiosque/kiosque/internal/store"
)

// Consent describes a written agreement.
type Consent struct {
	Source    press.SourceName `json:"source" enum:"offers,pappers"`
	Domain    string           `json:"domain,omitempty" doc:"The publisher's site. Required for offers."`
	Reference string           `json:"reference" doc:"Where the writing is, and who signed it."`
}

// RecordAgreement makes a private source's data public (X5). One on offers covers the hosts where
// its domain's outlets have theirs now, such as a separate shop, and no host that is given later.
func (e Editor) RecordAgreement(ctx context.Context, consent Consent) (agreement press.Agreement, err error) {
	if !catalogue.IsPrivate(consent.Source) {
		return agreement, press.Invalidf("%.50q is not a private source: those are offers and pappers", consent.Source)
	}
	agreement = press.Agreement{Source: consent.Source, RecordedBy: e.author}
	if agreement.Reference, err = required("the reference of the written agreement", consent.Reference, maxReason); err != nil {
		return agreement, err
	}
	// Each publisher clears its own offers, and nobody else's.
	if consent.Domain != "" || consent.Source == press.SourceOffers {
		place, err := press.ParsePlace(consent.Domain)
		if err != nil {
			return agreement, err
		}
		if place.Path() != "" {
			return agreement, press.Invalidf("an agreement covers a whole domain: give %s if its publisher signed it", place.Host())
		}
		agreement.Domain = press.Text(place)
	}
	var recorded press.Agreement
	err = e.inTx(ctx, func(e txEditor) error {
		if consent.Source == press.SourceOffers {
			if agreement.OffersOn, err = store.OffersHosts(ctx, e.tx, press.Place(agreement.Domain)); err != nil {
				return err
			}
		}
		if recorded, err = store.RecordAgreement(ctx, e.tx, agreement); err != nil {
			return err
		}
		return e.recordAgreementEdit("record agreement", recorded, "")
	})
	return recorded, err
}

// EndAgreement makes what an agreement covered private again.
func (e Editor) EndAgreement(ctx context.Context, id int64, reason string) error {
	return e.inTx(ctx, func(e txEditor) error {
		agreement, err := store.EndAgreement(ctx, e.tx, id)
		if err != nil {
			return err
		}
		return e.recordAgreementEdit("end agreement", agreement, reason)
	})
}

func (e txEditor) recordAgreementEdit(action string, agreement press.Agreement, reason string) error {
	source := string(agreement.Source)
	return e.record(action, cmp.Or(string(agreement.Domain), "source "+source), source+": "+agreement.Reference, reason)
}
