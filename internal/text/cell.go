package text

import (
	"regexp"
	"strings"
)

// A formula can also start after a semicolon, where a French spreadsheet splits the line whatever
// the file's delimiter. Text that already has an apostrophe there gets one more, so nothing is lost.
var (
	formula        = regexp.MustCompile(`(^|;)(['" ]*[=+@-])`)
	defusedFormula = regexp.MustCompile(`(^|;)'(['" ]*[=+@-])`)
)

// ToCell returns text that a spreadsheet shows and does not run.
func ToCell(s string) string { return formula.ReplaceAllString(Clean(s), "$1'$2") }

// FromCell returns a cell's clean text, and undoes ToCell.
func FromCell(cell string) string {
	cell = Clean(cell)
	if !strings.Contains(cell, "'") {
		return cell
	}
	return defusedFormula.ReplaceAllString(cell, "$1$2")
}
