package press

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
)

// Value is what a fact says. One field is set, as the fact's key decides; in JSON it is that
// field alone. The zero value is null.
type Value struct {
	Text    string
	Number  *float64
	List    []string
	Holders []Holder
	Offers  []Offer
}

// Holder is a shareholder.
type Holder struct {
	Name    string   `json:"name"`
	Percent *float64 `json:"percent" required:"false"`
}

// Offer is a subscription on sale.
type Offer struct {
	Name       string  `json:"name"`
	Price      float64 `json:"price"`
	Currency   string  `json:"currency" example:"EUR"`
	Period     Text    `json:"period" required:"false" doc:"An ISO 8601 duration." example:"P1M"`
	ValidUntil Time    `json:"valid_until" required:"false"`
}

// IsZero reports whether the value says nothing.
func (v Value) IsZero() bool {
	return v.Text == "" && v.Number == nil && len(v.List)+len(v.Holders)+len(v.Offers) == 0
}

// MarshalJSON implements json.Marshaler.
func (v Value) MarshalJSON() ([]byte, error) {
	switch {
	case v.Number != nil:
		return json.Marshal(v.Number)
	case len(v.List) > 0:
		return json.Marshal(v.List)
	case len(v.Holders) > 0:
		return json.Marshal(v.Holders)
	case len(v.Offers) > 0:
		return json.Marshal(v.Offers)
	default:
		return Text(v.Text).MarshalJSON()
	}
}

// UnmarshalJSON implements json.Unmarshaler.
func (v *Value) UnmarshalJSON(data []byte) error {
	*v = Value{}
	for _, shape := range []func(*Value) any{
		func(v *Value) any { return &v.Text },
		func(v *Value) any { return &v.Number },
		func(v *Value) any { return &v.List },
		func(v *Value) any { return &v.Holders },
		func(v *Value) any { return &v.Offers },
	} {
		var tried Value
		decoder := json.NewDecoder(bytes.NewReader(data))
		decoder.DisallowUnknownFields()
		if decoder.Decode(shape(&tried)) == nil {
			*v = tried
			return nil
		}
	}
	return Invalidf("a fact's value is a string, a number, or a list of strings, shareholders or offers")
}

// Entries returns the value for a person to read: one entry, or one for each of a list's.
func (v Value) Entries() []string {
	entries := append([]string{}, v.List...)
	if v.Text != "" {
		entries = append(entries, v.Text)
	}
	if v.Number != nil {
		entries = append(entries, decimal(*v.Number))
	}
	for _, holder := range v.Holders {
		entry := holder.Name
		if holder.Percent != nil {
			entry += " (" + decimal(*holder.Percent) + " %)"
		}
		entries = append(entries, entry)
	}
	for _, offer := range v.Offers {
		entries = append(entries, strings.TrimSpace(fmt.Sprintf("%s: %s %s %s", offer.Name, decimal(offer.Price), offer.Currency, offer.Period)))
	}
	return entries
}

func (v Value) String() string { return strings.Join(v.Entries(), "; ") }

func decimal(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }
