package desk

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/kiosque/kiosque/internal/press"
)

// valueField returns the field in which a fact is typed, in a form that parseValue reads back.
func valueField(key press.FactKey, value press.Value) field {
	f := field{Name: "value", Required: true, Value: strings.Join(value.Entries(), "\n")}
	spec := key.Spec()
	switch spec.Shape {
	case press.ShapeText:
	case press.ShapeEuros:
		f.Name = "euros"
		if value.Number != nil {
			f.Value = formatNumber(*value.Number)
		}
	case press.ShapeChoices:
		f = field{Name: string(key), Type: "checkboxes", Options: options(string(key), spec.Choices, value.List...)}
	case press.ShapeHolders:
		f.Name, f.Type, f.Value = "holders", "textarea", formatHolders(value.Holders)
	case press.ShapeOffers:
		f.Name, f.Type = "offers", "textarea"
	case press.ShapeList:
		f.Name, f.Type = "entries", "textarea"
	}
	return f
}

func parseValue(key press.FactKey, in input, name string) (value press.Value, err error) {
	switch key.Spec().Shape {
	case press.ShapeEuros:
		value.Number, err = in.number(name)
	case press.ShapeChoices:
		value.List = in.Values[name]
	case press.ShapeHolders:
		value.List = in.lines(name) // which the editor reads as holders
	case press.ShapeOffers:
		value.Offers, err = parseEach(in.lines(name), parseOffer)
	case press.ShapeList:
		value.List = in.lines(name)
	case press.ShapeText:
		value.Text = in.text(name)
	}
	return value, err
}

func parseEach[T any](lines []string, parse func(string) (T, error)) ([]T, error) {
	var parsed []T
	for _, line := range lines {
		item, err := parse(line)
		if err != nil {
			return nil, err
		}
		parsed = append(parsed, item)
	}
	return parsed, nil
}

var offerLine = regexp.MustCompile(`^(.+?)\pZ*:\pZ*([\d.,]+)\pZ*([A-Z]{3})\pZ*(P\w+)?$`)

func formatPercent(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }

func formatHolders(holders []press.Holder) string {
	lines := make([]string, len(holders))
	for i, holder := range holders {
		lines[i] = holder.Name
		if holder.Percent != nil {
			lines[i] += " (" + formatPercent(*holder.Percent) + " %)"
		}
	}
	return strings.Join(lines, "\n")
}

func parseOffer(line string) (press.Offer, error) {
	parts := offerLine.FindStringSubmatch(line)
	if parts == nil {
		return press.Offer{}, press.Invalidf("%.100q is not an offer such as “Digital: 9.90 EUR P1M”", line)
	}
	price, err := parseNumber(parts[2])
	if err != nil {
		return press.Offer{}, err
	}
	return press.Offer{Name: parts[1], Price: *price, Currency: parts[3], Period: press.Text(parts[4])}, nil
}
