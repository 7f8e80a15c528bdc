// Package company reads the state's keyless register of companies, the API Recherche d'entreprises.
package company

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"strings"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
)

// DefaultURL is the API's base address.
const DefaultURL = "https://recherche-entreprises.api.gouv.fr"

const (
	pageURL   = "https://annuaire-entreprises.data.gouv.fr/entreprise/"
	maxAnswer = 4 << 20
)

// record is the part of a result that is kept. Birth dates are left out so that they are never decoded.
type record struct {
	SIREN     string `json:"siren"`
	FullName  string `json:"nom_complet"`
	LegalName string `json:"nom_raison_sociale"`
	Category  string `json:"nature_juridique"`
	State     string `json:"etat_administratif"`
	Office    struct {
		Address string `json:"adresse"`
	} `json:"siege"`
	Officers []struct {
		Surname    string `json:"nom"`
		GivenNames string `json:"prenoms"`
		Company    string `json:"denomination"`
		Role       string `json:"qualite"`
	} `json:"dirigeants"`
	Finances map[int]struct {
		Revenue   float64 `json:"ca"`
		NetIncome float64 `json:"resultat_net"`
	} `json:"finances"`
}

// Lookup returns the company with a SIREN, or press.ErrNotFound. The register leaves out
// companies that asked not to be listed, and shows neither capital nor beneficial owners.
func Lookup(ctx context.Context, client registers.Client, baseURL, siren string) (press.Company, error) {
	siren, err := press.ParseSIREN(siren)
	if err != nil {
		return press.Company{}, err
	}
	results, err := search(ctx, client, baseURL, siren)
	if err != nil {
		return press.Company{}, fmt.Errorf("look up SIREN %s: %w", siren, err)
	}
	// This is a text search, which may bring other companies.
	for _, result := range results {
		if result.SIREN == siren {
			return result.company(), nil
		}
	}
	return press.Company{}, press.NotFoundf("the register lists no company with SIREN %s", siren)
}

func search(ctx context.Context, client registers.Client, baseURL, siren string) ([]record, error) {
	query := url.Values{"q": {siren}, "minimal": {"true"}, "include": {"dirigeants,finances,siege"}}
	answer, err := registers.Get(ctx, client, strings.TrimRight(baseURL, "/")+"/search?"+query.Encode(), maxAnswer)
	if err != nil {
		return nil, err
	}
	var page struct {
		Results []record `json:"results"`
	}
	if err := json.Unmarshal(answer.Body, &page); err != nil {
		return nil, fmt.Errorf("%w: %w", registers.ErrFormat, err)
	}
	if page.Results == nil {
		return nil, fmt.Errorf("%w: it has no list of results", registers.ErrFormat)
	}
	for _, result := range page.Results {
		if result.SIREN == "" {
			return nil, fmt.Errorf("%w: a result has no SIREN", registers.ErrFormat)
		}
	}
	return page.Results, nil
}

func (r record) company() press.Company {
	c := press.Company{
		Source:    press.SourceCompany,
		SourceURL: pageURL + r.SIREN,
		SIREN:     r.SIREN,
		Name:      press.Text(cmp.Or(Field(r.LegalName), Field(r.FullName))),
		LegalForm: LegalForm(r.Category),
		Address:   Office(r.Category, r.Office.Address),
		Closed:    r.State == "C",
	}
	for _, o := range r.Officers {
		name := cmp.Or(o.Company, o.GivenNames+" "+o.Surname)
		c.Officers = append(c.Officers, press.Officer{Name: name, Role: press.Text(o.Role)})
	}
	for year, f := range r.Finances {
		c.Finances = append(c.Finances, press.Accounts{Year: year, Revenue: Euros(f.Revenue), NetIncome: Euros(f.NetIncome)})
	}
	c.Officers, c.Finances = Officers(c.Officers), Finances(c.Finances)
	return c
}
