package listing

import (
	"cmp"
	"slices"
	"strings"
)

// sampleRows is how far down a file its header, or its first address, may be.
const sampleRows = 100

// delimiters are in order of preference.
var delimiters = []rune{noDelimiter, '\t', ';', ','}

// layout is how a CSV file is arranged.
type layout struct {
	delimiter rune
	header    header // nil if the file has none
	heading   record // the header, as written
}

// detectLayout picks the row and delimiter that give the most known columns. Excel's "sep=;" line
// needs no reading: like a title, it is a row above the header.
func detectLayout(content string) layout {
	var best layout
	for _, delimiter := range delimiters {
		for _, row := range sample(content, delimiter) {
			h := parseHeader(row.cells)
			if h != nil && cmp.Or(cmp.Compare(h.known(), best.header.known()), cmp.Compare(len(h), len(best.header))) > 0 {
				best = layout{delimiter, h, row}
			}
		}
	}
	if best.header == nil {
		best.delimiter = guessDelimiter(content)
	}
	return best
}

// guessDelimiter picks, for a file with no header, the delimiter that splits most rows of addresses.
func guessDelimiter(content string) rune {
	for _, delimiter := range delimiters {
		split, whole := 0, 0
		for _, row := range sample(content, delimiter) {
			switch {
			case !slices.ContainsFunc(row.cells, isAddress):
			case len(row.cells) == 1, cutsQuery(row.cells):
				whole++
			default:
				split++
			}
		}
		if split > whole {
			return delimiter
		}
	}
	return noDelimiter
}

// cutsQuery reports whether the cells look like the pieces of one address, such as /rss?tags=a,b.
func cutsQuery(cells []string) bool {
	return strings.Contains(cells[0], "?") && cells[1] != "" && !strings.Contains(cells[1], " ") && !isAddress(cells[1])
}

// sample returns the first rows.
func sample(content string, delimiter rune) []record {
	const sampleBytes = 256 << 10
	var rows []record
	for row := range records(content[:min(len(content), sampleBytes)], delimiter) {
		rows = append(rows, row)
		if len(rows) == sampleRows {
			break
		}
	}
	return rows
}
