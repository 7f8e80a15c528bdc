// Package listing reads and writes the lists of outlets that operators bring, as an Excel workbook, CSV or OPML.
package listing

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/kiosque/kiosque/internal/press"
)

// MaxBytes is the size of the largest file that Read takes.
const MaxBytes = 20 << 20

// maxProblems is how many bad rows show that a file is something else, and not worth reading on.
const maxProblems = 10_000

// Problem is a row that was left out.
type Problem struct {
	Line   int // of the file, as a text editor counts them
	Reason string
	Cause  error // Reason as an error, which can be translated
}

// Listing is what a file holds, in the file's order.
// An outlet's Slug, Name and SiteURL are empty where the file does not tell them.
type Listing struct {
	Outlets  []press.Draft
	Problems []Problem
}

// Read reads an Excel workbook, CSV or OPML, told apart by content. A bad row is a Problem and the others are kept;
// a file that cannot be read at all is a press.ErrInvalid.
func Read(r io.Reader) (Listing, error) {
	raw, err := io.ReadAll(io.LimitReader(r, MaxBytes+1))
	if err != nil {
		return Listing{}, fmt.Errorf("read the list: %w", err)
	}
	if len(raw) > MaxBytes {
		return Listing{}, press.Invalidf("the file is over the limit of %d MiB: split it", MaxBytes>>20)
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	if err != nil {
		return Listing{}, press.Invalidf("the file cannot be decoded: %v", err)
	}

	var found findings
	switch content := bytes.TrimSpace(decoded); {
	case len(content) == 0:
		err = press.Invalidf("the file is empty")
	case bytes.HasPrefix(raw, []byte(zipSignature)):
		err = found.readWorkbook(raw)
	case content[0] == '<':
		err = found.readOPML(raw) // XML declares its own encoding
	default:
		err = found.readCSV(string(decoded))
	}
	if err != nil {
		return Listing{}, err
	}
	if found.hopeless() {
		first := found.problems[0]
		return Listing{}, press.Invalidf("the file is over the limit of %d bad rows; the first is line %d: %s",
			maxProblems, first.Line, first.Reason)
	}
	return found.listing(), nil
}

// findings gathers a file's rows, each as an outlet of its own until they are grouped.
type findings struct {
	rows     []press.Draft
	problems []Problem
}

func (f *findings) add(line int, e entry) {
	row, err := e.draft(line)
	if err != nil {
		f.reject(line, err)
		return
	}
	f.rows = append(f.rows, row)
}

func (f *findings) reject(line int, cause error) {
	f.problems = append(f.problems, Problem{Line: line, Reason: cause.Error(), Cause: cause})
}

func (f *findings) hopeless() bool { return len(f.problems) > maxProblems }

func (f *findings) listing() Listing {
	outlets := group(f.rows, f.reject)
	slices.SortStableFunc(f.problems, func(a, b Problem) int { return cmp.Compare(a.Line, b.Line) })
	return Listing{Outlets: outlets, Problems: f.problems}
}
