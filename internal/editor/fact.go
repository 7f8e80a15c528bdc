package editor

import (
	"context"
	"fmt"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/carddb"
)

// Entry is an editor's correction or suppression of a fact.
type Entry struct {
	// Value replaces what the sources say. If it is zero, the card shows nothing for the key.
	Value     press.Value
	SourceURL string
	Quote     string
	// KeepSource and KeepQuote take these from the entry that is being corrected, if there is one.
	KeepSource, KeepQuote bool
	Reason                string
}

// EnterFact corrects or suppresses a fact. The entry outlives every later visit.
func (e Editor) EnterFact(ctx context.Context, slug string, key press.FactKey, entry Entry) error {
	observation, err := checkEntry(key, entry)
	if err != nil {
		return err
	}
	return e.changeOutlet(ctx, slug, func(e txEditor, outlet press.Outlet) error {
		earlier, err := carddb.EnteredFact(ctx, e.tx, outlet.ID, key)
		if err != nil {
			return err
		}
		if entry.KeepSource && !observation.Value.IsZero() {
			observation.SourceURL = earlier.SourceURL
		}
		if entry.KeepQuote && !observation.Value.IsZero() {
			observation.Quote = earlier.Quote
		}
		if err := carddb.EnterFact(ctx, e.tx, outlet.ID, observation); err != nil {
			return err
		}
		if observation.Value.IsZero() {
			return e.record("suppress fact", slug, string(key), entry.Reason)
		}
		return e.record("correct fact", slug, fmt.Sprintf("%s: %s", key, observation.Value), entry.Reason)
	})
}

// WithdrawFact ends a correction or a suppression, so that the sources speak again.
func (e Editor) WithdrawFact(ctx context.Context, slug string, key press.FactKey, reason string) error {
	return e.changeOutlet(ctx, slug, func(e txEditor, outlet press.Outlet) error {
		found, err := carddb.WithdrawFact(ctx, e.tx, outlet.ID, key)
		if err != nil {
			return err
		}
		if !found {
			return press.NotFoundf("%s has no editor's entry for %q", slug, key)
		}
		return e.record("withdraw entry", slug, string(key), reason)
	})
}

// JudgeReading accepts a doubtful reading, which publishes it as what its page says, or rejects it.
// The verdict holds whenever the outlet's pages give that value again.
func (e Editor) JudgeReading(ctx context.Context, id int64, state press.ReadingState, reason string) error {
	action, known := map[press.ReadingState]string{press.ReadingAccepted: "accept reading", press.ReadingRejected: "reject reading"}[state]
	if !known {
		return press.Invalidf("a reading is accepted or rejected, not %q", state)
	}
	return e.inTx(ctx, func(e txEditor) error {
		reading, err := carddb.JudgeReading(ctx, e.tx, id, state)
		if err != nil {
			return err
		}
		return e.record(action, reading.Media, fmt.Sprintf("%s: %s", reading.Key, reading.Value), reason)
	})
}

// DismissFactChange records that an editor has seen a change in a source.
func (e Editor) DismissFactChange(ctx context.Context, id int64) error {
	return e.inTx(ctx, func(e txEditor) error {
		dismissed, err := carddb.DismissFactChange(ctx, e.tx, id)
		if err != nil {
			return err
		}
		return e.record("dismiss notice", dismissed.Media, string(dismissed.Key), "")
	})
}

// SetReserved records, or withdraws, a reservation of mining that an editor knows of, such as one
// in a site's terms of use (T2). Reservations that the bot found are not an editor's to lift (T4).
func (e Editor) SetReserved(ctx context.Context, slug string, reserved bool, sourceURL, reason string) (err error) {
	if sourceURL, err = optionalAddress(sourceURL); err != nil {
		return err
	}
	return e.inTx(ctx, func(e txEditor) error {
		outlet, err := store.Outlet(ctx, e.tx, slug)
		if err != nil {
			return err
		}
		if outlet.SiteURL == "" {
			return press.Conflictf("%s has no site address yet", slug)
		}
		sighting := crawl.Sighting{
			Site: press.SiteOf(outlet.SiteURL), Host: press.HostOf(outlet.SiteURL),
			Via: crawl.ViaEditor, Reserved: reserved, PolicyURL: sourceURL,
		}
		if err := store.RecordSighting(ctx, e.tx, sighting); err != nil {
			return err
		}
		if reserved {
			return e.record("enter reservation", slug, sourceURL, reason)
		}
		return e.record("withdraw reservation", slug, "", reason)
	})
}

func (e txEditor) saveSIREN(ctx context.Context, outlet press.Outlet) error {
	if outlet.SIREN == "" {
		_, err := carddb.WithdrawFact(ctx, e.tx, outlet.ID, press.FactSIREN)
		return err
	}
	return carddb.EnterFact(ctx, e.tx, outlet.ID, press.Observation{Key: press.FactSIREN, Value: press.Value{Text: outlet.SIREN}})
}

func optionalAddress(input string) (string, error) {
	if input == "" {
		return "", nil
	}
	return Address(input)
}
