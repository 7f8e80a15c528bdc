package press

import (
	"slices"
	"strings"

	"github.com/kiosque/kiosque/internal/text"
)

// Suppressed is all that sources have ever said on the keys that an editor has suppressed for one
// outlet. It keeps those values out of the other places that would repeat them.
type Suppressed []Observation

// Redact takes the suppressed values out of a card's quotations and registers' records.
func (s Suppressed) Redact(card *Card) {
	for key, fact := range card.Facts {
		fact.Quote, fact.SourceURL = s.provenance(fact.Quote, fact.SourceURL)
		for i, other := range fact.Differing {
			_, fact.Differing[i].SourceURL = s.provenance("", other.SourceURL)
		}
		card.Facts[key] = fact
	}
	if entry := card.Registration; entry != nil {
		entry.Publisher = s.field(FactPublisher, entry.Publisher)
		entry.SIREN = s.field(FactSIREN, entry.SIREN)
		entry.Number = s.field(FactCPPAP, entry.Number)
		entry.ID = string(s.field(FactCPPAP, Text(entry.ID))) // it has the number's last digits
	}
	if s.has(FactSIREN) {
		card.Companies = []Company{}
	}
	for i := range card.Companies {
		record := &card.Companies[i]
		record.Name = s.field(FactPublisher, record.Name)
		record.LegalForm = s.field(FactLegalForm, record.LegalForm)
		record.Address = s.field(FactAddress, record.Address)
		if s.has(FactCapital) {
			record.CapitalEUR = nil
		}
	}
}

// RedactHistory takes the suppressed values out of other keys' observations.
func (s Suppressed) RedactHistory(history []Observation) {
	for i := range history {
		history[i].Quote, history[i].SourceURL = s.provenance(history[i].Quote, history[i].SourceURL)
	}
}

func (s Suppressed) has(key FactKey) bool {
	return slices.ContainsFunc(s, func(o Observation) bool { return o.Key == key })
}

func (s Suppressed) field(key FactKey, value Text) Text {
	if s.has(key) {
		return ""
	}
	return value
}

// provenance withholds a quotation whole, since cutting words out would misquote.
func (s Suppressed) provenance(quote, sourceURL Text) (Text, Text) {
	for _, hidden := range s {
		if quote != "" && hidden.showsIn(string(quote)) {
			quote = ""
		}
		// A register's page is addressed by the SIREN.
		if siren := hidden.Value.Text; hidden.Key == FactSIREN && siren != "" && strings.Contains(string(sourceURL), siren) {
			sourceURL = ""
		}
	}
	return quote, sourceURL
}

// showsIn reports whether a quotation may give an observation's value away. One word of it is
// enough: sources spell a value differently, and a long sentence is quoted only in part.
func (o Observation) showsIn(quote string) bool {
	const shortestWord = 3
	if own := string(o.Quote); own != "" && (strings.Contains(quote, own) || strings.Contains(own, quote)) {
		return true
	}
	quoted, value := words(quote), o.Value.String()
	if slices.ContainsFunc(words(value), func(word string) bool { return len(word) >= shortestWord && slices.Contains(quoted, word) }) {
		return true
	}
	// Numbers are printed in groups.
	return strings.ContainsAny(value, "0123456789") && strings.Contains(unspaced(quote), unspaced(value))
}

func unspaced(s string) string { return strings.ReplaceAll(text.Slug(s), "-", "") }
