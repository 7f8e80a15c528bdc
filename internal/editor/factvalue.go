package editor

import (
	"regexp"
	"slices"

	"github.com/kiosque/kiosque/internal/press"
)

const (
	maxFactText    = 500
	maxFactEntries = 50
)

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
	spec := key.Spec()
	switch spec.Shape {
	case press.ShapeText:
		clean.Text, err = checkText(spec, value)
	case press.ShapeEuros:
		if value.Number == nil || !(*value.Number > 0 && *value.Number < 1e15) {
			return clean, press.Invalidf("%s is a number of euros, above zero", key)
		}
		clean.Number = value.Number
	case press.ShapeList, press.ShapeChoices:
		clean.List, err = checkList(spec, value.List)
	case press.ShapeHolders:
		clean.Holders, err = checkHolders(value)
	case press.ShapeOffers:
		clean.Offers, err = checkOffers(value.Offers)
	}
	return clean, err
}

func checkText(spec press.FactSpec, value press.Value) (string, error) {
	if spec.Parse != nil {
		return spec.Parse(value.String()) // a SIREN may be given as a number
	}
	return required("the value", value.Text, maxFactText)
}

func checkList(spec press.FactSpec, given []string) (list []string, err error) {
	if len(given) == 0 {
		return nil, press.Invalidf("%s is a list of strings", spec.Key)
	}
	if spec.Shape == press.ShapeChoices {
		return given, spec.CheckChoices(given)
	}
	list = make([]string, len(given))
	for i, entry := range given {
		if list[i], err = required("an entry", entry, maxFactText); err != nil {
			return nil, err
		}
	}
	return list, nil
}

func checkHolders(value press.Value) (holders []press.Holder, err error) {
	holders = slices.Clone(value.Holders)
	for _, line := range value.List {
		named, err := press.ParseHolders(line)
		if err != nil {
			return nil, err
		}
		holders = append(holders, named...)
	}
	if len(holders) > maxFactEntries {
		return nil, press.Invalidf("%s has at most %d entries", press.FactShareholders, maxFactEntries)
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
