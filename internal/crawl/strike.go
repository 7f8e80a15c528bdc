package crawl

import (
	"time"

	"github.com/kiosque/kiosque/internal/press"
)

// Asked is something that a site can refuse again and again: a feed, its pages, an official source.
type Asked struct {
	Site string `json:"site"`
	// Host tells apart the pages of outlets that each have a subdomain of Site.
	Host    string `json:"host"`
	Subject string `json:"subject"`
}

// Strikes counts the refusals of one thing since its last success.
type Strikes struct {
	Total int
	Gone  int // how many of them were a 410
}

// Term returns how long the latest of the refusals holds.
func (s Strikes) Term() time.Duration {
	switch s.Total {
	case 1:
		return press.FirstRefusalTerm
	case 2:
		return press.SecondRefusalTerm
	default:
		return press.RefusalTerm
	}
}
