package institutional

import (
	"bytes"
	"cmp"
	"encoding/json"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/kiosque/kiosque/internal/text"
)

const (
	maxLinkedDataBytes = 256 << 10
	maxValueRunes      = 200
)

// thing is a schema.org object.
type thing map[string]json.RawMessage

// each returns the values of a property, which may hold one or a list.
func each(property json.RawMessage) []json.RawMessage {
	var list []json.RawMessage
	if json.Unmarshal(property, &list) != nil && property != nil {
		return []json.RawMessage{property}
	}
	return list
}

// asThing returns nil for anything but an object.
func asThing(value json.RawMessage) thing {
	var t thing
	if json.Unmarshal(value, &t) != nil {
		return nil
	}
	return t
}

// asText returns "" for anything but a short string or a number.
func asText(value json.RawMessage) string {
	var s string
	if json.Unmarshal(value, &s) != nil {
		var n json.Number
		_ = json.Unmarshal(value, &n) // stays empty if it is no number
		s = n.String()
	}
	s = text.Plain(s)
	if len([]rune(s)) > maxValueRunes {
		return ""
	}
	return s
}

func nameOf(value json.RawMessage) string {
	t := asThing(value)
	return cmp.Or(asText(value), asText(t["legalName"]), asText(t["name"]))
}

// organization returns the NewsMediaOrganization that describes the outlet, or nil.
func (p *Page) organization(sp speaker) thing {
	var things []thing
	budget := maxLinkedDataBytes
	for _, script := range p.linkedData {
		if len(script) > budget {
			continue
		}
		budget -= len(script)
		for _, top := range each(json.RawMessage(script)) {
			for _, node := range append(each(asThing(top)["@graph"]), top) {
				t := asThing(node)
				things = append(things, t, asThing(t["publisher"]), asThing(t["mainEntity"]))
			}
		}
	}
	for _, t := range things {
		isMedia := slices.ContainsFunc(each(t["@type"]), func(kind json.RawMessage) bool {
			return strings.HasSuffix(asText(kind), "NewsMediaOrganization")
		})
		if isMedia && isOutlet(t, sp) {
			return t
		}
	}
	return nil
}

// isOutlet tells the outlet from a sister title, whose markup a group's page may carry.
func isOutlet(t thing, sp speaker) bool {
	site, err := url.Parse(asText(t["url"]))
	return len(sp.names) == 0 || sp.isNamedIn(asText(t["name"])) || err == nil && sp.isNamedIn(site.Hostname())
}

func (t thing) facts() []Fact {
	var facts []Fact
	add := func(key Key, property string, read func(json.RawMessage) string) {
		values := each(t[property])
		for _, value := range values[:min(len(values), maxEntries)] {
			var quote bytes.Buffer
			if v := read(value); v != "" && json.Compact(&quote, value) == nil {
				facts = addEntry(facts, Fact{Key: key, Value: v, Quote: text.Clean(`"` + property + `": ` + quote.String())})
			}
		}
	}
	add(PublisherName, "legalName", asText)
	add(Address, "address", postalAddress)
	for _, property := range []string{"identifier", "taxID", "vatID", "iso6523Code"} {
		add(SIREN, property, siren)
	}
	add(ISSN, "issn", func(value json.RawMessage) string { return issnShape.FindString(asText(value)) })
	add(Shareholders, "parentOrganization", nameOf)
	add(Distinctions, "award", asText)
	return facts
}

func postalAddress(value json.RawMessage) string {
	t := asThing(value)
	street, town := asText(t["streetAddress"]), asText(t["addressLocality"])
	if street == "" || town == "" {
		return asText(value)
	}
	return street + ", " + strings.TrimSpace(asText(t["postalCode"])+" "+town)
}

var (
	issnShape = regexp.MustCompile(`^\d{4}-\d{3}[\dX]$`)
	// A SIREN alone, in a SIRET, in a French VAT number or in an ISO 6523 code.
	sirenShape  = regexp.MustCompile(`^(?:SIRE[NT]:?|FR\d\d|000[29]:)?(\d{9})(?:\d{5})?$`)
	sirenScheme = regexp.MustCompile(`(?i)^$|sire[nt]|rcs`)
)

func siren(value json.RawMessage) string {
	t := asThing(value)
	if !sirenScheme.MatchString(cmp.Or(asText(t["propertyID"]), asText(t["name"]))) {
		return ""
	}
	written := strings.NewReplacer(" ", "", ".", "").Replace(cmp.Or(asText(value), asText(t["value"])))
	match := sirenShape.FindStringSubmatch(strings.ToUpper(written))
	if match == nil {
		return ""
	}
	sum := 0
	for i, digit := range match[1] {
		n := int(digit-'0') * (1 + i%2)
		sum += n/10 + n%10
	}
	if sum == 0 || sum%10 != 0 {
		return ""
	}
	return match[1]
}
