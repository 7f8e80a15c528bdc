// Package offers reads the prices of subscriptions: from schema.org's Offer, as JSON-LD or
// microdata, or from a product feed in Google Merchant's XML. It keeps no descriptive text. In
// doubt it leaves out a period, or the whole offer.
package offers

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/text"
)

// MaxOffers is the most that a document may hold. One with more is a shop, not a list of subscriptions.
const MaxOffers = 100

const maxName = 100

// ErrNone says that a document states no offer with a name, a price and a currency.
var ErrNone = errors.New("it states no offer with a name, a price and a currency, as schema.org data or as a product feed")

// Parse returns the offers of a page or a feed that are valid at a time, in the document's order.
// The result is empty, with no error, only if the document has offers and none is valid then.
func Parse(body []byte, contentType string, now time.Time) ([]press.Offer, error) {
	stated, err := read(body, contentType)
	if err != nil {
		return nil, err
	}
	var offers []press.Offer
	found := false
	for _, s := range stated {
		offer, ok := s.offer()
		if found = found || ok; ok && s.isValidAt(now) && !slices.Contains(offers, offer) {
			offers = append(offers, offer)
		}
		if len(offers) > MaxOffers {
			return nil, fmt.Errorf("it has more than the limit of %d offers", MaxOffers)
		}
	}
	if !found {
		return nil, ErrNone
	}
	return offers, nil
}

var productFeed = regexp.MustCompile(`(?s)^\s*(<\?.*?\?>\s*|<!--.*?-->\s*)*<(rss|feed)[\s>]`)

func read(body []byte, contentType string) ([]statement, error) {
	body = bytes.TrimSpace(bytes.TrimPrefix(body, []byte("\ufeff")))
	var things []thing
	var err error
	switch {
	case productFeed.Match(body[:min(len(body), 2048)]):
		return readMerchantFeed(body)
	case bytes.HasPrefix(body, []byte("{")), bytes.HasPrefix(body, []byte("[")):
		things, err = readJSON(body)
	default:
		things, err = readHTML(body, contentType)
	}
	return findOffers(things, ""), err
}

// statement is an offer as its document writes it.
type statement struct {
	name, price, currency, period string
	from, until                   string
}

var (
	// Three digits after a separator could be thousands or decimals, so they are no price.
	amount   = regexp.MustCompile(`^(\d{1,6}(?:[.,]\d{1,2})?) ?([A-Z]{3}|€)?$`)
	currency = regexp.MustCompile(`^[A-Z]{3}$`)
)

func (s statement) offer() (press.Offer, bool) {
	written := amount.FindStringSubmatch(text.Clean(s.price))
	if written == nil {
		return press.Offer{}, false
	}
	price, err := strconv.ParseFloat(strings.Replace(written[1], ",", ".", 1), 64)
	if s.currency == "" {
		s.currency = written[2]
	}
	offer := press.Offer{
		Name: text.Excerpt(s.name, maxName), Price: price, Period: press.Text(s.period), ValidUntil: press.Time{Time: parseDay(s.until)},
		Currency: strings.ToUpper(strings.Replace(text.Clean(s.currency), "€", "EUR", 1)),
	}
	return offer, err == nil && offer.Name != "" && currency.MatchString(offer.Currency)
}

// isValidAt counts the whole of the last day.
func (s statement) isValidAt(now time.Time) bool {
	until := parseDay(s.until)
	return !now.Before(parseDay(s.from)) && (until.IsZero() || now.Before(until.Add(press.Day)))
}

// parseDay returns midnight UTC of the day that an ISO 8601 date or time names, or the zero time.
func parseDay(written string) time.Time {
	written = strings.TrimSpace(written)
	day, _ := time.Parse(time.DateOnly, written[:min(len(written), len(time.DateOnly))])
	return day
}

// units gives ISO 8601's letter for UN/CEFACT's codes, and for the words that sites write in their place.
var units = map[string]string{
	"day": "D", "jour": "D",
	"wee": "W", "week": "W", "semaine": "W",
	"mon": "M", "month": "M", "mois": "M",
	"ann": "Y", "year": "Y", "an": "Y", "annee": "Y",
}

// periodOf returns so many of a unit, one by default, as an ISO 8601 duration, or "".
func periodOf(count, unit string) string {
	letter, n := units[text.Slug(unit)], 1
	if count = strings.TrimSpace(count); count != "" {
		n, _ = strconv.Atoi(count) // 0 if it is not a whole number
	}
	if letter == "" || n < 1 || n > 999 {
		return ""
	}
	return fmt.Sprint("P", n, letter)
}
