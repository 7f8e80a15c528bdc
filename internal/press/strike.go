package press

// The figures of rules X1 and X7. Strict conduct starts at the longest term, and retires a feed at its first 410.
const (
	FirstRefusalTerm  = Day
	SecondRefusalTerm = 7 * Day
	RefusalTerm       = 30 * Day
	RetireAfter       = 3 // answers of 410 from a feed, with no success in between
)
