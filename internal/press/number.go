package press

import (
	"regexp"
	"strings"
)

var (
	issnShape = regexp.MustCompile(`^\d{7}[\dX]$`)
	// The month and year of expiry, a letter, and five permanent digits.
	cppapShape = regexp.MustCompile(`^((?:0[1-9]|1[0-2])\d\d)([A-Z])(\d{5})$`)
)

// ParseISSN returns an ISSN as it is printed, however spaced, once its check digit holds.
func ParseISSN(input string) (string, error) {
	number := unpunctuated(input)
	if !issnShape.MatchString(number) {
		return "", Invalidf("ISSN %.40q is not eight characters, such as 1234-5679", input)
	}
	sum := 0
	for i, digit := range number {
		sum += (8 - i) * strings.IndexRune("0123456789X", digit)
	}
	if sum == 0 || sum%11 != 0 {
		return "", Invalidf("ISSN %.40q fails its checksum: a digit is wrong", input)
	}
	return number[:4] + "-" + number[4:], nil
}

// ParseCPPAP returns a CPPAP number as it is printed, however spaced.
func ParseCPPAP(input string) (string, error) {
	parts := cppapShape.FindStringSubmatch(unpunctuated(input))
	if parts == nil {
		return "", Invalidf("CPPAP number %.40q is not a month and a year, a letter and five digits, such as 0927 Y 95488", input)
	}
	return strings.Join(parts[1:], " "), nil
}

func unpunctuated(number string) string { return strings.ToUpper(unspaced(number)) }
