package press

import (
	"regexp"
	"strconv"
	"strings"
)

var (
	// holderEnd is what parts two holders on one line: a stake, then a mark or a conjunction.
	holderEnd   = regexp.MustCompile(`(%\)?)\pZ*(?:[,;./+·]|[-–]\pZ|et\pZ|and\pZ)(?:\pZ*(?:et|and)\pZ)?`)
	holderStake = regexp.MustCompile(`^(.+?)[\pZ:]*[\pZ:(]([\d.,]+)\pZ*%\)?$`)
	// strayStake finds a stake that was left in a name. It lets a name such as "100% Radio" be.
	strayStake = regexp.MustCompile(`\d\pZ+%|\d%.*\d%|[:(]\pZ*[\d.,]+%`)
	percentage = regexp.MustCompile(`^\d+([.,]\d+)?$`)
)

// ParseHolders reads the holders on a line, such as "Groupe A : 51 %, Groupe B (49 %)". A stake is optional.
func ParseHolders(line string) ([]Holder, error) {
	var holders []Holder
	for entry := range strings.Lines(holderEnd.ReplaceAllString(line, "$1\n")) {
		holder := Holder{Name: strings.TrimSpace(entry)}
		if parts := holderStake.FindStringSubmatch(holder.Name); parts != nil {
			percent, err := ParsePercent(parts[2])
			if err != nil {
				return nil, err
			}
			holder = Holder{Name: parts[1], Percent: percent}
		}
		if strayStake.MatchString(holder.Name) {
			return nil, Invalidf("%.100q is not a name followed by its stake, such as “Groupe Sablier (51 %%)”", line)
		}
		if holder.Name != "" {
			holders = append(holders, holder)
		}
	}
	return holders, nil
}

// ParsePercent reads a percentage, or returns nil for none. It has no thousands, so a comma or a point starts its decimals.
func ParsePercent(written string) (*float64, error) {
	if written == "" {
		return nil, nil
	}
	digits := strings.TrimSpace(strings.TrimSuffix(written, "%"))
	n, err := strconv.ParseFloat(strings.Replace(digits, ",", ".", 1), 64)
	if err != nil || !percentage.MatchString(digits) {
		return nil, Invalidf("%.40q is not a percentage, such as 33.5", written)
	}
	return &n, nil
}
