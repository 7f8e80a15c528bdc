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

// Registration is an online press service's entry with the CPPAP.
type Registration struct {
	// Address is the service's host without "www.", then any path, in lower case: "example.org/sport".
	Address       string `json:"address"`
	Title         string `json:"title"`
	Publisher     Text   `json:"publisher"`
	SIREN         Text   `json:"siren"`
	Number        Text   `json:"number" example:"0927 Y 95488"`
	Registered    bool   `json:"registered"`
	Qualification Text   `json:"qualification" doc:"IPG is political and general news." example:"IPG"`
	ExpiresAt     Time   `json:"expires_at"`
	SourceURL     string `json:"source_url"`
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
