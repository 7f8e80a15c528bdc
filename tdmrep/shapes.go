package tdmrep

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/kiosque/kiosque/internal/crawl/policy/pathpattern"
)

// collector gathers the rules of a decoded JSON document, wherever its author put them.
type collector struct {
	rules    []rule
	doubtful bool // some part was not a rule, and might have meant a reservation
}

func (c *collector) visit(node any) {
	switch node := node.(type) {
	case []any:
		for _, element := range node {
			c.visit(element)
		}
	case map[string]any:
		c.visitObject(node)
	default:
		c.doubtful = true
	}
}

func (c *collector) visitObject(object map[string]any) {
	var (
		reservation      Reservation
		location, policy string
		nested           []any
	)
	// Sorted, so that a file always gives the same rules.
	for _, key := range slices.Sorted(maps.Keys(object)) {
		value := object[key]
		str, _ := value.(string)
		switch keySeparators.Replace(strings.ToLower(key)) {
		case "tdmreservation", "reservation":
			reservation = max(reservation, reservationOf(value))
		case "location":
			location = str
		case "tdmpolicy":
			policy = str
		case "policy":
			if strings.HasSuffix(str, "all-rights-reserved") {
				reservation = Reserved
			}
		}
		switch value.(type) {
		case []any, map[string]any:
			nested = append(nested, value)
		}
	}
	// A default for the site comes after the narrower rules that it may hold.
	c.visit(nested)
	if reservation == Unset {
		c.doubtful = true
		return
	}
	c.rules = append(c.rules, rule{compileLocation(location), newSignal(reservation, policy)})
}

var keySeparators = strings.NewReplacer("-", "", "_", "", ":", "")

func reservationOf(value any) Reservation {
	switch value {
	case 1.0, "1", true, "true":
		return Reserved
	case 0.0, "0", false, "false":
		return NotReserved
	default:
		return Unset
	}
}

func compileLocation(location string) pathpattern.Pattern {
	if u, err := url.Parse(location); err == nil && u.IsAbs() && u.Host != "" {
		location = u.RequestURI()
	}
	// A WordPress plugin writes its wildcards as regular expressions.
	location = strings.ReplaceAll(location, ".*", "*")
	return pathpattern.Compile(cmp.Or(location, "/"))
}
