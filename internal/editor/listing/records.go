package listing

import (
	"encoding/csv"
	"errors"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/kiosque/kiosque/internal/text"
)

// noDelimiter stands for a file of one column, where a comma is part of the address.
const noDelimiter = '\x1f'

// record is a row that is not empty, its cells cleaned.
type record struct {
	line  int
	cells []string
}

// records splits a file. A row with a stray quotation mark is read on its own, leniently, so
// that it cannot swallow those that follow.
func records(content string, delimiter rune) iter.Seq[record] {
	return func(yield func(record) bool) {
		rest, linesBefore := content, 0
		reader := newCSVReader(rest, delimiter)
		for {
			start := reader.InputOffset()
			cells, err := reader.Read()
			var row record
			if broken, ok := errors.AsType[*csv.ParseError](err); ok {
				var line string
				line, rest, _ = strings.Cut(strings.TrimLeft(rest[start:], "\n"), "\n")
				linesBefore += broken.StartLine
				row = record{linesBefore, splitLeniently(line, delimiter)}
				reader = newCSVReader(rest, delimiter)
			} else if err != nil {
				return // the end: a string has no other way to fail
			} else {
				line, _ := reader.FieldPos(0)
				row = record{linesBefore + line, cells}
			}
			for i, cell := range row.cells {
				row.cells[i] = text.FromCell(cell)
			}
			if slices.ContainsFunc(row.cells, isFilled) && !yield(row) {
				return
			}
		}
	}
}

func isFilled(cell string) bool { return cell != "" }

func newCSVReader(content string, delimiter rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(content))
	reader.Comma = delimiter
	reader.FieldsPerRecord = -1
	reader.TrimLeadingSpace = delimiter != '\t' // it would drop empty cells
	return reader
}

func splitLeniently(line string, delimiter rune) []string {
	reader := newCSVReader(line, delimiter)
	reader.LazyQuotes = true
	cells, err := reader.Read()
	if errors.Is(err, io.EOF) {
		return nil
	}
	return cells
}
