package registers

import (
	"fmt"
	"regexp"
	"slices"
	"time"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/text"
)

var (
	months    = []string{"janvier", "fevrier", "mars", "avril", "mai", "juin", "juillet", "aout", "septembre", "octobre", "novembre", "decembre"}
	frenchDay = regexp.MustCompile(`\b(\d{1,2})(?:er)?(?: ([a-z]+) |/(\d{1,2})/)(\d{4})\b`)
)

// FindDay returns midnight UTC of the first date in s that is written like "1er mai 2026" or
// "21/03/2024", or the zero time.
func FindDay(s string) press.Time {
	for _, found := range frenchDay.FindAllStringSubmatch(text.Fold(text.Clean(s)), -1) {
		day, month, year := found[1], found[3], found[4]
		if month == "" {
			month = fmt.Sprint(slices.Index(months, found[2]) + 1)
		}
		if date, err := time.Parse("2 1 2006", day+" "+month+" "+year); err == nil {
			return press.Time{Time: date}
		}
	}
	return press.Time{}
}
