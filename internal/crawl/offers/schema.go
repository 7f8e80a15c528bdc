package offers

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// thing is a schema.org value, whichever syntax gave it: a text, or an item with its properties.
type thing struct {
	text       string
	properties map[string][]thing // its types are under "@type"
}

// get returns a property's first value.
func (t thing) get(name string) thing {
	if values := t.properties[name]; len(values) > 0 {
		return values[0]
	}
	return thing{}
}

// has reports whether a property is one of schema.org's terms, with or without its prefix.
func (t thing) has(name string, terms ...string) bool {
	return slices.ContainsFunc(t.properties[name], func(value thing) bool {
		return slices.Contains(terms, value.text[strings.LastIndexAny(value.text, "/:")+1:])
	})
}

// findOffers returns the offers at any depth. product names what they are the offers of, if that is known.
func findOffers(things []thing, product string) []statement {
	var found []statement
	for _, t := range things {
		if t.has("@type", "Offer") {
			found = append(found, statementsOf(t, product)...)
			continue
		}
		name := t.get("name").text
		if t.has("@type", "AggregateOffer") {
			name = product
		}
		for _, property := range slices.Sorted(maps.Keys(t.properties)) {
			if property == "offers" {
				found = append(found, findOffers(t.properties[property], name)...)
			} else {
				found = append(found, findOffers(t.properties[property], "")...)
			}
		}
	}
	return found
}

// statementsOf returns each price of an offer, such as that of its first month and that of the next.
func statementsOf(offer thing, product string) []statement {
	if offer.has("availability", "Discontinued", "SoldOut", "OutOfStock") {
		return nil
	}
	plain := statement{
		name:  joinNames(cmp.Or(product, offer.get("itemOffered").get("name").text), offer.get("name").text),
		price: offer.get("price").text, currency: offer.get("priceCurrency").text,
		from: offer.get("validFrom").text, until: cmp.Or(offer.get("priceValidUntil").text, offer.get("validThrough").text),
	}
	var detailed []statement
	for _, spec := range offer.properties["priceSpecification"] {
		if spec.has("priceType", "StrikethroughPrice", "ListPrice", "MSRP") || spec.has("@type", "DeliveryChargeSpecification", "PaymentChargeSpecification") {
			continue
		}
		s := statement{
			name: plain.name, period: billingPeriod(spec),
			price: cmp.Or(spec.get("price").text, plain.price), currency: cmp.Or(spec.get("priceCurrency").text, plain.currency),
			from: cmp.Or(spec.get("validFrom").text, plain.from), until: cmp.Or(spec.get("validThrough").text, plain.until),
		}
		if _, ok := s.offer(); ok {
			detailed = append(detailed, s)
		}
	}
	if len(detailed) == 0 {
		return []statement{plain}
	}
	return detailed
}

func joinNames(product, offer string) string {
	switch {
	case strings.Contains(offer, product):
		return offer
	case strings.Contains(product, offer):
		return product
	default:
		return product + " – " + offer
	}
}

var onePeriod = regexp.MustCompile(`^P1[DWMY]$`)

// billingPeriod returns what one payment of a price buys. Only referenceQuantity means just that.
// billingDuration is for how long the price is billed, so "12 months" may be one payment or
// twelve: it is believed only if it is a single unit, and the same as any other that is given.
func billingPeriod(spec thing) string {
	if period := quantity(spec.get("referenceQuantity")); period != "" {
		return period
	}
	unit, duration := periodOf(spec.get("billingIncrement").text, unitOf(spec)), spec.get("billingDuration")
	if duration.text == "" && duration.properties == nil {
		return unit
	}
	billed := cmp.Or(quantity(duration), periodOf(duration.text, unitOf(spec)), duration.text)
	if onePeriod.MatchString(billed) && (unit == "" || unit == billed) {
		return billed
	}
	return ""
}

func quantity(t thing) string { return periodOf(t.get("value").text, unitOf(t)) }

func unitOf(t thing) string { return cmp.Or(t.get("unitCode").text, t.get("unitText").text) }
