package press

// Company is what a register says of a publisher. It holds no birth date and no home address.
type Company struct {
	Source     SourceName `json:"source" example:"company"`
	SourceURL  string     `json:"source_url" doc:"A page where a person can check it."`
	SIREN      string     `json:"siren"`
	Name       Text       `json:"name"`
	LegalForm  Text       `json:"legal_form" example:"SAS"`
	Address    Text       `json:"address"`
	CapitalEUR *float64   `json:"share_capital_eur"`
	Closed     bool       `json:"closed"`
	Officers   []Officer  `json:"officers" doc:"Auditors are not among them."`
	Finances   []Accounts `json:"finances" doc:"Latest year first."`
	// BeneficialOwners is nil when the register does not show them, which is not to say that there are none.
	BeneficialOwners []Holder `json:"beneficial_owners" doc:"Null when the register does not show them."`
	Incomplete       bool     `json:"incomplete" doc:"The register said that part of the record was missing."`
}

// Officer is a person or a company that runs another.
type Officer struct {
	Name string `json:"name"`
	Role Text   `json:"role" example:"Président de SAS"`
}

// Accounts is one year's results, in euros.
type Accounts struct {
	Year      int    `json:"year"`
	Revenue   *int64 `json:"revenue_eur"`
	NetIncome *int64 `json:"net_income_eur"`
}

// Registration is a title's entry with the CPPAP: an online press service's, or a printed publication's.
type Registration struct {
	// ID is made of the permanent digits of the number, and of the title, since a number can pass to another.
	ID string `json:"id" example:"95488-le-courrier-du-levant"`
	// Address is the service's host without "www.", then any path, in lower case: "example.org/sport".
	Address       string `json:"address" doc:"Empty for a printed title, a newsletter or an application."`
	SiteURL       Text   `json:"site_url" doc:"The address as the list gives it."`
	Print         bool   `json:"print" doc:"The entry is the printed edition's, and says nothing of the site's own status."`
	Title         string `json:"title"`
	Publisher     Text   `json:"publisher"`
	SIREN         Text   `json:"siren"`
	Number        Text   `json:"number" example:"0927 Y 95488"`
	Registered    bool   `json:"registered"`
	Qualification Text   `json:"qualification" doc:"IPG is political and general news." example:"IPG"`
	ExpiresAt     Time   `json:"expires_at"`
	SourceURL     string `json:"source_url"`
}

// GeneralNews is the CPPAP's qualification for political and general information.
const GeneralNews = "IPG"

// RegistrationMatch ties an outlet to a row of the CPPAP's list.
type RegistrationMatch struct {
	OutletID int64        `json:"-"`
	Media    string       `json:"media"`
	Entry    Registration `json:"entry"`
	State    Attribution  `json:"state" enum:"exact,candidate,confirmed,rejected"`
}

// RegistryFacts returns the values that a register gives, leaving out the empty ones.
func RegistryFacts(source SourceName, url string, values map[FactKey]Value) []Observation {
	var facts []Observation
	for _, key := range FactKeys {
		if value := values[key]; !value.IsZero() {
			facts = append(facts, Observation{Key: key, Value: value, Origin: OriginRegistry, Source: string(source), SourceURL: Text(url)})
		}
	}
	return facts
}

// Facts returns what a company's record adds to a fact sheet. The SIREN is not among them: it is
// what the register was asked, and must not come back as the register's word.
func (c Company) Facts() []Observation {
	return RegistryFacts(c.Source, c.SourceURL, map[FactKey]Value{
		FactPublisher: {Text: string(c.Name)}, FactLegalForm: {Text: string(c.LegalForm)},
		FactAddress: {Text: string(c.Address)}, FactCapital: {Number: c.CapitalEUR},
	})
}
