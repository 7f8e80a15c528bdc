package press

import "slices"

// FactKey names a line of a fact sheet.
type FactKey string

// The keys of a fact sheet. Each has a row in factSpecs.
const (
	FactPublisher    FactKey = "publisher_name"
	FactLegalForm    FactKey = "legal_form"
	FactCapital      FactKey = "share_capital_eur"
	FactSIREN        FactKey = "siren"
	FactAddress      FactKey = "address"
	FactDirector     FactKey = "publication_director"
	FactEditor       FactKey = "editor_in_chief"
	FactCPPAP        FactKey = "cppap"
	FactISSN         FactKey = "issn"
	FactHost         FactKey = "host_name"
	FactShareholders FactKey = "shareholders"
	FactFunding      FactKey = "funding"
	FactCharters     FactKey = "charters"
	FactDistinctions FactKey = "distinctions"
	FactOffers       FactKey = "offers"
)

// FactShape says which field of a [Value] a fact fills.
type FactShape int

// The shapes of a fact.
const (
	ShapeText    FactShape = iota // Value.Text
	ShapeEuros                    // Value.Number
	ShapeList                     // Value.List, of free texts
	ShapeChoices                  // Value.List, of codes among FactSpec.Choices
	ShapeHolders                  // Value.Holders
	ShapeOffers                   // Value.Offers
)

// FactSection is a part of the public card.
type FactSection string

// The sections that show facts.
const (
	SectionIdentity FactSection = "identity"
	SectionModel    FactSection = "model"
	SectionEthics   FactSection = "ethics"
)

// FactSpec declares a fact key. Its labels are in the message files of the public pages and of the desk.
type FactSpec struct {
	Key     FactKey
	Shape   FactShape
	Section FactSection
	// ShownAfter moves the fact under another one on the public card.
	ShownAfter FactKey
	// Required says that French law asks an online press publisher to state it.
	Required bool
	// BestPage is believed first when the outlet's pages differ. By default it is the legal notice.
	BestPage Kind
	// Parse checks a text that an editor enters and returns its printed form. By default any text will do.
	Parse func(string) (string, error)
	// Choices are the codes of a ShapeChoices, and CheckChoices refuses a wrong selection of them.
	Choices      []string
	CheckChoices func([]string) error
	// Same reports whether two sources agree. By default texts are compared by their words, and amounts exactly.
	Same func(a, b Value) bool
}

// factSpecs declares every fact key, in the order in which a sheet lists them.
var factSpecs = []FactSpec{
	{Key: FactPublisher, Shape: ShapeText, Section: SectionIdentity, Required: true},
	{Key: FactLegalForm, Shape: ShapeText, Section: SectionIdentity, Required: true, Same: sameLegalForm},
	{Key: FactCapital, Shape: ShapeEuros, Section: SectionIdentity, Required: true},
	{Key: FactSIREN, Shape: ShapeText, Section: SectionIdentity, Required: true, Parse: ParseSIREN, Same: sameExactly},
	{Key: FactAddress, Shape: ShapeText, Section: SectionIdentity, Required: true},
	{Key: FactDirector, Shape: ShapeText, Section: SectionIdentity, Required: true},
	{Key: FactEditor, Shape: ShapeText, Section: SectionIdentity, Required: true},
	{Key: FactCPPAP, Shape: ShapeText, Section: SectionIdentity, Parse: ParseCPPAP, Same: sameCPPAP},
	{Key: FactISSN, Shape: ShapeText, Section: SectionIdentity, Parse: ParseISSN},
	{Key: FactHost, Shape: ShapeText, Section: SectionIdentity, Required: true},
	{Key: FactShareholders, Shape: ShapeHolders, Section: SectionIdentity, ShownAfter: FactCapital, Required: true},
	{Key: FactFunding, Shape: ShapeChoices, Section: SectionModel, BestPage: KindAbout, Choices: fundingModels, CheckChoices: checkFunding},
	{Key: FactCharters, Shape: ShapeList, Section: SectionEthics, BestPage: KindCharter},
	{Key: FactDistinctions, Shape: ShapeList, Section: SectionEthics, BestPage: KindAbout},
	{Key: FactOffers, Shape: ShapeOffers, Section: SectionModel},
}

// FactKeys lists every key, in the order of a sheet.
var FactKeys = keysWhere(func(FactSpec) bool { return true })

func keysWhere(keep func(FactSpec) bool) []FactKey {
	var keys []FactKey
	for _, spec := range factSpecs {
		if keep(spec) {
			keys = append(keys, spec.Key)
		}
	}
	return keys
}

// Spec returns a key's declaration. A key that has none is treated as a plain text.
func (k FactKey) Spec() FactSpec {
	for _, spec := range factSpecs {
		if spec.Key == k {
			return spec
		}
	}
	return FactSpec{Key: k}
}

// IsList reports whether a key's value is a list.
func (k FactKey) IsList() bool {
	shape := k.Spec().Shape
	return shape != ShapeText && shape != ShapeEuros
}

// Keys returns the keys that a section of the public card shows, in its order.
func (s FactSection) Keys() []FactKey {
	keys := keysWhere(func(spec FactSpec) bool { return spec.Section == s && spec.ShownAfter == "" })
	for _, spec := range factSpecs {
		if spec.Section == s && spec.ShownAfter != "" {
			keys = slices.Insert(keys, slices.Index(keys, spec.ShownAfter)+1, spec.Key)
		}
	}
	return keys
}

// pagesByTrust returns an outlet's own pages, from the one that speaks best to the fact.
func (s FactSpec) pagesByTrust() []Kind {
	switch s.BestPage {
	case KindAbout:
		return []Kind{KindAbout, KindCharter, KindLegal}
	case KindCharter:
		return []Kind{KindCharter, KindAbout, KindLegal}
	default:
		return []Kind{KindLegal, KindAbout, KindCharter}
	}
}
