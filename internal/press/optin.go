package press

// The figures of rule R7.
const (
	OffersInterval = Day
	// MaxSitemapRequests is how many documents one poll of a sitemap may ask for, indexes included.
	MaxSitemapRequests = 5
)

// OfferReading is where the reading of an outlet's offers stands. It is for editors only (X5).
type OfferReading struct {
	Page    Page     `json:"page" doc:"Its address is null while the reading is off."`
	Choices []string `json:"choices" doc:"If that address is a sitemap's, those of its entries to pick from."`
	Offers  []Offer  `json:"offers"`
	ReadAt  Time     `json:"read_at"`
	Public  bool     `json:"public" doc:"A written agreement puts them on the card."`
}
