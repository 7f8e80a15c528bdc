package press

import "time"

// The figures of rules X1 and X7. Strict conduct starts at the longest term, and retires a feed at its first 410.
const (
	FirstRefusalTerm  = Day
	SecondRefusalTerm = 7 * Day
	RefusalTerm       = 30 * Day
	RetireAfter       = 3 // answers of 410 from a feed, with no success in between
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
		return FirstRefusalTerm
	case 2:
		return SecondRefusalTerm
	default:
		return RefusalTerm
	}
}
