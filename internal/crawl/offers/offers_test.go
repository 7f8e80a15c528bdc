package offers_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/crawl/offers"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/testkit/realfiles"
)

var now = time.Date(2026, 3, 10, 12, 0, 0, 0, time.UTC)

func parse(document string) string {
	found, err := offers.Parse([]byte(document), "", now)
	if err != nil {
		return err.Error()
	}
	return press.Value{Offers: found}.String()
}

func offer(properties string) string {
	return `{"@type": "Offer", "name": "Web", "priceCurrency": "EUR", ` + properties + `}`
}

func TestSyntaxes(t *testing.T) {
	const linked = `{"@graph": [{"@type": ["Product"], "name": "Intégrale", "description": "Tout le journal", "offers": {"@type": "AggregateOffer", "lowPrice": 1,
		"offers": [{"@type": "schema:Offer", "name": "Étudiant", "price": "4,99", "priceCurrency": "eur"}, {"@type": "Offer", "price": 12, "priceCurrency": "EUR"}]}}]}`
	const microdata = `<div itemscope itemtype="https://schema.org/Product"><h2 itemprop="name">Papier <b>été</b></h2>
		<p itemprop="brand" itemscope><span itemprop="name">La Gazette</span></p>
		<div itemprop="offers" itemscope itemtype="https://schema.org/Offer"><span itemprop="price">19,90&nbsp;€</span></div></div>`
	for name, test := range map[string]struct{ document, want string }{
		"JSON-LD alone": {linked, "Intégrale – Étudiant: 4.99 EUR; Intégrale: 12 EUR"},
		"JSON-LD wins": {
			`<script type="application/ld+json">{broken</script><script type="application/ld+json">` + linked + `</script>` + microdata,
			"Intégrale – Étudiant: 4.99 EUR; Intégrale: 12 EUR",
		},
		"microdata": {strings.Repeat("<br>", 500) + microdata + microdata, "Papier été: 19.9 EUR"},
		"Latin-1":   {`<meta charset="iso-8859-1">` + strings.ReplaceAll(strings.Replace(microdata, "€", "EUR", 1), "é", "\xe9"), "Papier été: 19.9 EUR"},
		"a product feed": {`<?xml version="1.0"?><rss xmlns:g="http://base.google.com/ns/1.0"><channel><title>Boutique</title>
			<item><g:title>Un an</g:title><g:price>99.00 EUR</g:price></item>
			<item><title>Épuisé</title><g:price>5 EUR</g:price><g:availability>out_of_stock</g:availability></item>
			<item><title>Mensuel</title><g:price>0 EUR</g:price><g:subscription_cost><g:period>month</g:period><g:period_length>1</g:period_length>
				<g:amount>9.90 EUR</g:amount></g:subscription_cost></item></channel></rss>`, "Un an: 99 EUR; Mensuel: 9.9 EUR P1M"},
		"Atom": {`<feed><entry><title>Un an</title><price>99 CHF</price></entry></feed>`, "Un an: 99 CHF"},
	} {
		if got := parse(test.document); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestAPeriodIsGivenOnlyIfItIsCertain(t *testing.T) {
	for spec, want := range map[string]string{
		`"referenceQuantity": {"value": 3, "unitCode": "MON"}, "billingDuration": "P1Y"`: " P3M",
		`"unitText": "mois"`:                                   " P1M",
		`"unitCode": "WEE", "billingIncrement": 4`:             " P4W",
		`"billingDuration": "P1Y"`:                             " P1Y",
		`"billingDuration": 1, "unitCode": "ANN"`:              " P1Y",
		`"billingDuration": {"value": 1, "unitCode": "MON"}`:   " P1M",
		`"billingDuration": 12, "unitCode": "MON"`:             "",
		`"billingDuration": "P1Y", "unitCode": "MON"`:          "",
		`"referenceQuantity": {"value": 1, "unitCode": "KGM"}`: "",
	} {
		if got := parse(offer(`"price": 9, "priceSpecification": {` + spec + `}`)); got != "Web: 9 EUR"+want {
			t.Errorf("%s: got %q, want the period %q", spec, got, want)
		}
	}
}

func TestOnlyAPriceThatCanBePaidTodayIsKept(t *testing.T) {
	for properties, want := range map[string]string{
		`"price": 9, "priceValidUntil": "2026-03-10"`:                                                     "Web: 9 EUR",
		`"price": 9, "priceValidUntil": "2026-03-09"`:                                                     "",
		`"price": 9, "validFrom": "2026-04-01T00:00:00+02:00"`:                                            "",
		`"price": 9, "priceSpecification": {"price": 15, "priceType": "https://schema.org/ListPrice"}`:    "Web: 9 EUR",
		`"priceSpecification": [{"price": 1, "validThrough": "2026-01-01"}, {"price": 0}, {"price": 12}]`: "Web: 0 EUR; Web: 12 EUR",
	} {
		if got := parse(offer(properties)); got != want {
			t.Errorf("%s: got %q, want %q", properties, got, want)
		}
	}
}

func TestBadDocumentsNameTheirFault(t *testing.T) {
	var shop []string
	for i := range offers.MaxOffers + 1 {
		shop = append(shop, offer(fmt.Sprint(`"price": `, i)))
	}
	for document, want := range map[string]string{
		"":                                     "no offer",
		"<p>Dès 1 € par mois":                  "no offer",
		offer(`"price": "1,299"`):              "no offer",
		offer(`"price": -1`):                   "no offer",
		offer(`"price": "dès 1 €"`):            "no offer",
		`{"@type": "Offer", "price": "9 EUR"}`: "no offer",
		`{"@type": "Offer"`:                    "JSON is broken",
		"<rss><channel><item>":                 "cut short",
		"[" + strings.Join(shop, ",") + "]":    "limit of 100",
	} {
		if got := parse(document); !strings.Contains(got, want) {
			t.Errorf("%.60s: got %q, want %q", document, got, want)
		}
	}
}

func TestRealPagesThatSellNothingGiveNoOffer(t *testing.T) {
	root := realfiles.Root(t)
	files, err := filepath.Glob(filepath.Join(root, "pages", "*.html"))
	if err != nil || len(files) == 0 {
		t.Fatal("no page in the corpus", err)
	}
	for _, file := range files {
		page, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		if found, err := offers.Parse(page, "", now); !errors.Is(err, offers.ErrNone) {
			t.Errorf("%s: got %v, %v", filepath.Base(file), found, err)
		}
	}
}
