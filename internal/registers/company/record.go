package company

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/text"
)

// What follows holds for any register built on INSEE's data, so the Pappers client uses it too.

const (
	maxField    = 300
	maxOfficers = 100
	maxYears    = 20
	maxEuros    = 1e15
)

// legalForms names INSEE's legal categories, by code or by the first digits of a family of codes.
var legalForms = map[string]press.Text{
	"1000": "entreprise individuelle",
	"4110": "EPIC", "4120": "EPIC", "4140": "EPIC",
	"5202": "SNC", "5203": "SNC",
	"5306": "SCS", "5307": "SCS",
	"5308": "SCA", "5309": "SCA",
	"54": "SARL",
	"55": "SA", "56": "SA",
	"57":   "SAS",
	"5800": "SE",
	"6220": "GIE",
	"9210": "association", "9220": "association", "9221": "association",
	"9222": "association", "9230": "association", "9260": "association",
	"9300": "fondation",
}

// LegalForm returns the usual short name of an INSEE legal category, or nothing if it is unknown.
func LegalForm(category string) press.Text {
	if len(category) != 4 {
		return ""
	}
	return cmp.Or(legalForms[category], legalForms[category[:2]])
}

// Office returns a head office's address, unless it may be a home: that of an individual
// business (category 1), of a group of people (2), or of a business of unknown category.
func Office(category, address string) press.Text {
	if category == "" || category[0] < '3' {
		return ""
	}
	return press.Text(Field(address))
}

// Field returns a register's text, clean and bounded, or nothing if the register masks any of it.
func Field(s string) string {
	if strings.Contains(s, "[NON-DIFFUSIBLE]") || strings.Contains(s, "[ND]") {
		return ""
	}
	return text.Truncate(text.Clean(s), maxField)
}

// Officers cleans a register's list, and drops auditors, the nameless and repeats. It is never nil.
func Officers(listed []press.Officer) []press.Officer {
	officers := []press.Officer{}
	for _, o := range listed {
		o = press.Officer{Name: Field(o.Name), Role: press.Text(Field(string(o.Role)))}
		if o.Name != "" && !audits(o.Role) && len(officers) < maxOfficers && !slices.Contains(officers, o) {
			officers = append(officers, o)
		}
	}
	return officers
}

func audits(role press.Text) bool {
	folded := text.Fold(string(role))
	return strings.Contains(folded, "aux comptes") || strings.Contains(folded, "controleur des comptes")
}

// Euros rounds an amount. Zero is nil, as registers write it for a figure that they lack.
func Euros(amount float64) *int64 {
	if amount == 0 || math.Abs(amount) > maxEuros {
		return nil
	}
	return new(int64(math.Round(amount)))
}

// Finances returns the years that have a figure, latest first. It is never nil.
func Finances(listed []press.Accounts) []press.Accounts {
	years := slices.DeleteFunc(append([]press.Accounts{}, listed...), func(a press.Accounts) bool {
		return a.Year <= 0 || (a.Revenue == nil && a.NetIncome == nil)
	})
	slices.SortStableFunc(years, func(a, b press.Accounts) int { return cmp.Compare(b.Year, a.Year) })
	return years[:min(len(years), maxYears)]
}
