package press

import (
	"slices"
)

// The figures of rule R7.
const (
	OffersInterval = Day
	// MaxSitemapRequests is how many documents one poll of a sitemap may ask for, indexes included.
	MaxSitemapRequests = 5
)

// Validators are what a server gave to recognise a version of a document.
type Validators struct {
	ETag         string `json:"etag"`
	LastModified string `json:"last_modified"`
}

// Walk is a poll of a sitemap. It takes one document at a time, and is stored in between so that
// it can wait for the site's turn. Between two polls only Known is set.
type Walk struct {
	// Known has the validators of the news sitemaps that the last poll read.
	Known map[string]Validators `json:"known"`

	Queue    []string              `json:"queue"`
	Asked    []string              `json:"asked"`
	Read     map[string]Validators `json:"read"` // the news sitemaps among those asked
	Changed  bool                  `json:"changed"`
	Added    int                   `json:"added"`
	Overlap  bool                  `json:"overlap"` // some article was known already
	Warnings []string              `json:"warnings"`
}

// Enqueue puts documents first in line, as far as the poll's requests go, and reports whether any had to be left out.
func (w *Walk) Enqueue(addresses []string) (full bool) {
	var queue []string
	for _, address := range slices.Concat(addresses, w.Queue) {
		if slices.Contains(w.Asked, address) || slices.Contains(queue, address) {
			continue
		}
		if full = len(w.Asked)+len(queue) >= MaxSitemapRequests; full {
			break
		}
		queue = append(queue, address)
	}
	w.Queue = queue
	return full
}

// OfferReading is where the reading of an outlet's offers stands. It is for editors only (X5).
type OfferReading struct {
	Page    Page     `json:"page" doc:"Its address is null while the reading is off."`
	Choices []string `json:"choices" doc:"If that address is a sitemap's, those of its entries to pick from."`
	Offers  []Offer  `json:"offers"`
	ReadAt  Time     `json:"read_at"`
	Public  bool     `json:"public" doc:"A written agreement puts them on the card."`
}
