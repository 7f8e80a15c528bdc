package notice

import (
	"strings"

	"github.com/kiosque/kiosque/institutional/internal/prose"
)

// A notice says who is who long before these limits, which bound the work.
const (
	maxReadBytes     = 200 << 10
	maxLines         = 5000
	maxSentenceBytes = 2000
)

// rowLevel is that of a table row's first cell, below any heading.
const rowLevel = 7

// line is a sentence, or a line of a list, or a clause of either.
type line struct {
	phrase
	source    string // the page's own words, to be quoted
	heading   bool
	level     int
	continues bool // in the same paragraph as the line before
	footer    bool
}

func (l line) fact(value string) Fact {
	if value == "" {
		return Fact{}
	}
	return Fact{Value: value, Quote: l.source}
}

func splitLines(blocks []prose.Block) []line {
	var (
		lines  []line
		header []string
		size   int
	)
	for _, block := range blocks {
		if size > maxReadBytes || len(lines) > maxLines {
			break
		}
		switch {
		case len(block.Cells) < 3:
			header = nil
		case len(block.Cells) == len(header):
			size += len(block.Text)
			lines = append(lines, rowLines(header, block)...)
			continue
		case len(block.Text) <= maxSentenceBytes && newPhrase(block.Text).has(pressField):
			header = block.Cells
			continue
		}
		for i, sentence := range prose.Sentences(block.Text) {
			sentence = strings.ToValidUTF8(sentence[:min(len(sentence), maxSentenceBytes)], "")
			if size += len(sentence); size > maxReadBytes || len(lines) > maxLines {
				break
			}
			lines = append(lines, line{
				phrase: newPhrase(sentence), source: sentence, heading: block.Heading, level: block.Level,
				continues: block.Continues || i > 0, footer: block.Footer,
			})
		}
	}
	return joinLabels(lines)
}

// rowLines reads a row of a table of titles as a heading and labelled values.
func rowLines(header []string, row prose.Block) []line {
	if len(row.Text) > maxSentenceBytes {
		return nil
	}
	lines := []line{{phrase: newPhrase(row.Cells[0]), source: row.Text, heading: true, level: rowLevel}}
	for i, cell := range row.Cells {
		if cell != "" {
			lines = append(lines, line{phrase: newPhrase(header[i] + " : " + cell), source: row.Text})
		}
	}
	return lines
}
