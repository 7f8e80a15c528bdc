package listing

import (
	"regexp"
	"strings"

	"github.com/kiosque/kiosque/internal/text"
)

// A formula can also start after a semicolon, where a French spreadsheet splits the line whatever
// the file's delimiter. Text that already has an apostrophe there gets one more, so nothing is lost.
var (
	formula        = regexp.MustCompile(`(^|;)(['" ]*[=+@-])`)
	defusedFormula = regexp.MustCompile(`(^|;)'(['" ]*[=+@-])`)
)

// safeCell returns text that a spreadsheet shows and does not run. cleanCell undoes it.
func safeCell(s string) string { return formula.ReplaceAllString(text.Clean(s), "$1'$2") }

func cleanCell(cell string) string {
	cell = text.Clean(cell)
	if !strings.Contains(cell, "'") {
		return cell
	}
	return defusedFormula.ReplaceAllString(cell, "$1$2")
}

// joinAliases quotes, as CSV does, an alias that holds the separator.
func joinAliases(aliases []string) string {
	written := make([]string, len(aliases))
	for i, alias := range aliases {
		if strings.ContainsAny(alias, `|"`) {
			alias = `"` + strings.ReplaceAll(alias, `"`, `""`) + `"`
		}
		written[i] = alias
	}
	return strings.Join(written, "|")
}

func splitAliases(cell string) []string {
	var aliases []string
	for _, alias := range splitLeniently(cell, '|') {
		alias = strings.TrimSpace(alias)
		if alias != "" {
			aliases = append(aliases, alias)
		}
	}
	return aliases
}

// splitFeeds splits a cell that holds several addresses, and leaves any other whole.
func splitFeeds(cell string) []string {
	var feeds []string
	start := 0
	for _, match := range secondAddress.FindAllStringIndex(cell, -1) {
		feeds = append(feeds, strings.TrimRight(cell[start:match[0]], " |,;"))
		start = match[0] + 1
	}
	return append(feeds, cell[start:])
}
