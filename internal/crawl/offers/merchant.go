package offers

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"strings"

	"golang.org/x/net/html/charset"
)

// product is an item of a feed in Google Merchant's format, which comes as RSS or as Atom.
type product struct {
	Title        string `xml:"title"`
	Price        string `xml:"price"`
	Expires      string `xml:"expiration_date"`
	Availability string `xml:"availability"`
	Subscription struct {
		Amount string `xml:"amount"`
		Period string `xml:"period"`
		Length string `xml:"period_length"`
	} `xml:"subscription_cost"`
}

func readMerchantFeed(body []byte) ([]statement, error) {
	var feed struct {
		Items   []product `xml:"channel>item"`
		Entries []product `xml:"entry"`
	}
	decoder := xml.NewDecoder(bytes.NewReader(body))
	decoder.Strict, decoder.Entity, decoder.CharsetReader = false, xml.HTMLEntity, charset.NewReaderLabel
	if err := decoder.Decode(&feed); err != nil {
		return nil, fmt.Errorf("the product feed is cut short or broken: %w", err)
	}
	var statements []statement
	for _, p := range append(feed.Items, feed.Entries...) {
		if strings.HasPrefix(strings.TrimSpace(p.Availability), "out") {
			continue
		}
		s := statement{name: p.Title, price: p.Price, until: p.Expires}
		if cost := p.Subscription; cost.Amount != "" {
			s.price = cost.Amount
			// A length of 12 months may be twelve payments or one.
			if period := periodOf(cost.Length, cost.Period); onePeriod.MatchString(period) {
				s.period = period
			}
		}
		statements = append(statements, s)
	}
	return statements, nil
}
