package listing

import "strings"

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
