package pappers

import (
	"cmp"
	"strings"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers/company"
)

const (
	pageURL   = "https://www.pappers.fr/entreprise/"
	maxOwners = 100
)

// record is the part of an answer that is kept. People's birth dates and addresses are left out
// so that they are never decoded.
type record struct {
	SIREN    string  `json:"siren"`
	Name     string  `json:"nom_entreprise"`
	Category string  `json:"categorie_juridique"`
	Capital  float64 `json:"capital"`
	Currency string  `json:"devise_capital"`
	Closed   bool    `json:"entreprise_cessee"`
	Office   struct {
		Street   string `json:"adresse_ligne_1"`
		Postcode string `json:"code_postal"`
		Town     string `json:"ville"`
	} `json:"siege"`
	Officers []struct {
		person
		FullName string `json:"nom_complet"`
		Company  string `json:"denomination"`
		Role     string `json:"qualite"`
	} `json:"representants"`
	Finances []struct {
		Year      int     `json:"annee"`
		Revenue   float64 `json:"chiffre_affaires"`
		NetIncome float64 `json:"resultat"`
	} `json:"finances"`
	Owners []struct {
		person
		Percent *float64 `json:"pourcentage_parts"`
	} `json:"beneficiaires_effectifs"`
}

type person struct {
	Surname   string `json:"nom"`
	GivenName string `json:"prenom"`
}

func (p person) name() string { return company.Field(p.GivenName + " " + p.Surname) }

func (r record) company() press.Company {
	c := press.Company{
		Source:           press.SourcePappers,
		SourceURL:        pageURL + r.SIREN,
		SIREN:            r.SIREN,
		Name:             press.Text(company.Field(r.Name)),
		LegalForm:        company.LegalForm(r.Category),
		Address:          company.Office(r.Category, r.Office.Street+" "+r.Office.Postcode+" "+r.Office.Town),
		CapitalEUR:       r.capitalEUR(),
		Closed:           r.Closed,
		BeneficialOwners: r.beneficialOwners(),
	}
	for _, o := range r.Officers {
		c.Officers = append(c.Officers, press.Officer{Name: cmp.Or(o.FullName, o.Company, o.name()), Role: press.Text(o.Role)})
	}
	for _, f := range r.Finances {
		c.Finances = append(c.Finances, press.Accounts{Year: f.Year, Revenue: company.Euros(f.Revenue), NetIncome: company.Euros(f.NetIncome)})
	}
	c.Officers, c.Finances = company.Officers(c.Officers), company.Finances(c.Finances)
	return c
}

// capitalEUR is nil for a capital in another currency, or in none that is stated.
func (r record) capitalEUR() *float64 {
	currency := strings.ToLower(r.Currency)
	if r.Capital <= 0 || (currency != "€" && !strings.HasPrefix(currency, "eur")) {
		return nil
	}
	return &r.Capital
}

// beneficialOwners is nil for an empty list too: a key without the authorisation may be sent one.
func (r record) beneficialOwners() []press.Holder {
	var owners []press.Holder
	for _, o := range r.Owners[:min(len(r.Owners), maxOwners)] {
		holder := press.Holder{Name: o.name()}
		if o.Percent != nil && *o.Percent > 0 && *o.Percent <= 100 {
			holder.Percent = o.Percent
		}
		if holder.Name != "" {
			owners = append(owners, holder)
		}
	}
	return owners
}
