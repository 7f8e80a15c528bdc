package editor

import (
	"context"
	"fmt"
	"regexp"
	"slices"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/carddb"
)

const (
	maxFactText    = 500
	maxFactEntries = 50
)

// Entry is an editor's word on a fact.
type Entry struct {
	// Value replaces what the sources say. If it is zero, the card shows nothing for the key.
	Value     press.Value
	SourceURL string
	Quote     string
	Reason    string
}

// EnterFact corrects or suppresses a fact. The entry outlives every later visit.
func (e Editor) EnterFact(ctx context.Context, slug string, key press.FactKey, entry Entry) error {
	observation, err := checkEntry(key, entry)
	if err != nil {
		return err
	}
	return e.changeOutlet(ctx, slug, func(e change, outlet press.Outlet) error {
		if err := carddb.EnterFact(ctx, e.tx, outlet.ID, observation); err != nil {
			return err
		}
		if observation.Value.IsZero() {
			return e.record(ctx, "suppress fact", slug, string(key), entry.Reason)
		}
		return e.record(ctx, "correct fact", slug, fmt.Sprintf("%s: %s", key, observation.Value), entry.Reason)
	})
}

// WithdrawFact ends a correction or a suppression, so that the sources speak again.
func (e Editor) WithdrawFact(ctx context.Context, slug string, key press.FactKey, reason string) error {
	return e.changeOutlet(ctx, slug, func(e change, outlet press.Outlet) error {
		found, err := carddb.WithdrawFact(ctx, e.store, outlet.ID, key)
		if err != nil {
			return err
		}
		if !found {
			return press.NotFoundf("%s has no editor's entry for %q", slug, key)
		}
		return e.record(ctx, "withdraw entry", slug, string(key), reason)
	})
}

// DismissFactChange records that an editor has seen a change in a source.
func (e Editor) DismissFactChange(ctx context.Context, id int64) error {
	return e.write(ctx, func(e change) error {
		notice, err := carddb.DismissFactChange(ctx, e.store, id)
		if err != nil {
			return err
		}
		return e.record(ctx, "dismiss notice", notice.Media, string(notice.Key), "")
	})
}

// SetReserved records, or withdraws, a reservation of mining that an editor knows of, such as one
// in a site's terms of use (T2). Reservations that the bot found are not an editor's to lift (T4).
func (e Editor) SetReserved(ctx context.Context, slug string, reserved bool, sourceURL, reason string) (err error) {
	if sourceURL, err = optionalAddress(sourceURL); err != nil {
		return err
	}
	return e.write(ctx, func(e change) error {
		outlet, err := store.Outlet(ctx, e.store, slug)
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
		if err := store.RecordSighting(ctx, e.store, sighting); err != nil {
			return err
		}
		if reserved {
			return e.record(ctx, "enter reservation", slug, sourceURL, reason)
		}
		return e.record(ctx, "withdraw reservation", slug, "", reason)
	})
}

func (e change) saveSIREN(ctx context.Context, outlet press.Outlet) error {
	if outlet.SIREN == "" {
		_, err := carddb.WithdrawFact(ctx, e.store, outlet.ID, press.FactSIREN)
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

func checkEntry(key press.FactKey, entry Entry) (press.Observation, error) {
	if !slices.Contains(press.FactKeys, key) {
		return press.Observation{}, press.Invalidf("%.50q is not a fact's key; the keys are %v", key, press.FactKeys)
	}
	sourceURL, err := optionalAddress(entry.SourceURL)
	if err != nil {
		return press.Observation{}, err
	}
	quote, err := bounded("the quotation", entry.Quote, maxReason)
	if err != nil {
		return press.Observation{}, err
	}
	observation := press.Observation{Key: key, SourceURL: press.Text(sourceURL), Quote: press.Text(quote)}
	if !entry.Value.IsZero() {
		observation.Value, err = checkValue(key, entry.Value)
	}
	return observation, err
}

// checkValue returns a value in its clean form, if it has the shape that its key calls for.
func checkValue(key press.FactKey, value press.Value) (clean press.Value, err error) {
	if len(value.Entries()) > maxFactEntries {
		return clean, press.Invalidf("%s has at most %d entries", key, maxFactEntries)
	}
	switch {
	case key == press.FactCapital:
		if value.Number == nil || !(*value.Number > 0 && *value.Number < 1e15) {
			return clean, press.Invalidf("%s is a number of euros, above zero", key)
		}
		clean.Number = value.Number
	case key == press.FactSIREN:
		clean.Text, err = press.ParseSIREN(value.String())
	case key == press.FactISSN:
		clean.Text, err = press.ParseISSN(value.String())
	case key == press.FactCPPAP:
		clean.Text, err = press.ParseCPPAP(value.String())
	case key == press.FactFunding && len(value.List) > 0:
		clean.List, err = value.List, press.CheckFunding(value.List)
	case key == press.FactShareholders:
		clean.Holders, err = checkHolders(value)
	case key == press.FactOffers:
		clean.Offers, err = checkOffers(value.Offers)
	case key.IsList():
		if len(value.List) == 0 {
			return clean, press.Invalidf("%s is a list of strings", key)
		}
		clean.List = make([]string, len(value.List))
		for i := 0; err == nil && i < len(value.List); i++ {
			clean.List[i], err = required("an entry", value.List[i], maxFactText)
		}
	default:
		clean.Text, err = required("the text of "+string(key), value.Text, maxFactText)
	}
	return clean, err
}

func checkHolders(value press.Value) (holders []press.Holder, err error) {
	holders = slices.Clone(value.Holders)
	for _, name := range value.List {
		holders = append(holders, press.Holder{Name: name})
	}
	if len(holders) == 0 {
		return nil, press.Invalidf(`shareholders is a list such as [{"name": "…", "percent": 51}]`)
	}
	for i, holder := range holders {
		if holders[i].Name, err = required("a shareholder's name", holder.Name, maxName); err != nil {
			return nil, err
		}
		if err := checkPercent(holder.Percent); err != nil {
			return nil, err
		}
	}
	return holders, checkTotal(holders)
}

// checkTotal refuses stakes in one company that add up to more than all of it.
func checkTotal(holders []press.Holder) error {
	const rounding = 0.5 // six equal stakes are published as 16.7 % each
	total := 0.0
	for _, holder := range holders {
		if holder.Percent != nil {
			total += *holder.Percent
		}
	}
	if total > 100+rounding {
		return press.Invalidf("the stakes add up to %.5g %%, which is over 100", total)
	}
	return nil
}

func checkPercent(percent *float64) error {
	if percent != nil && !(*percent > 0 && *percent <= 100) {
		return press.Invalidf("a stake of %v %% is not above 0 and at most 100", *percent)
	}
	return nil
}

func checkOffers(given []press.Offer) (offers []press.Offer, err error) {
	if len(given) == 0 {
		return nil, press.Invalidf(`offers is a list such as [{"name": "…", "price": 9.9, "currency": "EUR", "period": "P1M"}]`)
	}
	for _, offer := range given {
		if offer.Name, err = required("an offer's name", offer.Name, maxName); err != nil {
			return nil, err
		}
		if !currency.MatchString(offer.Currency) || !period.MatchString(string(offer.Period)) || offer.Price < 0 {
			return nil, press.Invalidf("the offer %q needs a price, a currency such as EUR, and a period such as P1M or none", offer.Name)
		}
		offers = append(offers, offer)
	}
	return offers, nil
}

var (
	currency = regexp.MustCompile(`^[A-Z]{3}$`)
	period   = regexp.MustCompile(`^(P\d{1,3}[DWMY])?$`)
)
