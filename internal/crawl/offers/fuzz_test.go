package offers_test

import (
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/crawl/offers"
	"github.com/kiosque/kiosque/internal/testkit/expect"
)

func FuzzParse(f *testing.F) {
	const linked = `{"@type": "Product", "name": "Numérique", "offers": [{"@type": "Offer", "priceValidUntil": "2030-01-01",
		"priceSpecification": {"price": 9.9, "priceCurrency": "EUR", "billingDuration": "P1M", "referenceQuantity": {"value": 1, "unitCode": "MON"}}}]}`
	f.Add([]byte(linked))
	f.Add([]byte(`<script type="application/ld+json">` + linked + `</script>`))
	f.Add([]byte(`<div itemscope itemtype="https://schema.org/Offer"><b itemprop="name">Papier</b><i itemprop="price">19,90&nbsp;€</i></div>`))
	f.Add([]byte(`<rss xmlns:g="http://base.google.com/ns/1.0"><channel><item><g:title>Un an</g:title><g:price>99.00 EUR</g:price>
		<g:subscription_cost><g:period>month</g:period><g:period_length>12</g:period_length><g:amount>9 EUR</g:amount></g:subscription_cost></item></channel></rss>`))
	f.Fuzz(func(t *testing.T, body []byte) {
		got, _ := offers.Parse(body, "", time.Date(2026, 5, 4, 0, 0, 0, 0, time.UTC))
		expect.Storable(t, got)
		for _, offer := range got {
			if offer.Name == "" || offer.Price < 0 || len(offer.Currency) != 3 {
				t.Errorf("%+v is no offer", offer)
			}
		}
	})
}
