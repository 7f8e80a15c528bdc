package listing

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/text"
)

const (
	zipSignature = "PK\x03\x04"
	// maxUnzippedBytes and maxCells bound what a small, well-compressed workbook can unfold to.
	maxUnzippedBytes = 5 * MaxBytes
	maxCells         = 2_000_000
)

// readWorkbook reads the first visible sheet that holds a list, and reports any other that does.
func (f *findings) readWorkbook(raw []byte) error {
	// With equal limits, no temporary file is made.
	book, err := excelize.OpenReader(bytes.NewReader(raw), excelize.Options{UnzipSizeLimit: maxUnzippedBytes, UnzipXMLSizeLimit: maxUnzippedBytes})
	if err != nil {
		return unreadableWorkbook(err)
	}
	defer func() { _ = book.Close() }()
	read, room := false, maxCells
	for _, sheet := range book.GetSheetList() {
		if visible, _ := book.GetSheetVisible(sheet); !visible {
			continue
		}
		content, err := sheetText(book, sheet, &room)
		if err != nil {
			return unreadableWorkbook(err)
		}
		var found findings
		switch {
		case found.readCSV(content) != nil: // notes, or an empty sheet
		case !read:
			*f, read = found, true
		case len(found.rows) > 0:
			f.reject(found.rows[0].Line, press.Invalidf("the sheet %q was not read: only the first list of a workbook is", sheet))
		}
	}
	if !read {
		return press.Invalidf("no sheet of the workbook lists addresses: a first row should name the columns, such as outlet, site and feed")
	}
	return nil
}

func unreadableWorkbook(cause error) error {
	return press.Invalidf("the workbook cannot be read: save it as an Excel workbook (.xlsx), with the list alone (%v)", cause)
}

// sheetText writes a sheet as tab-separated text, a line to a row, and takes its cells out of room.
func sheetText(book *excelize.File, sheet string, room *int) (string, error) {
	rows, err := book.Rows(sheet)
	if err != nil {
		return "", err
	}
	defer func() { _ = rows.Close() }()
	var table [][]string
	width, size := 0, 0
	for rows.Next() {
		// A number's format would turn a SIRET into 3.56E+13.
		cells, err := rows.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return "", err
		}
		for i, cell := range cells {
			if size += len(cell); size > MaxBytes {
				return "", fmt.Errorf("a sheet has over %d MiB of text", MaxBytes>>20)
			}
			cells[i] = text.ToCell(cell)
		}
		table, width = append(table, cells), max(width, len(cells))
		if len(table)*max(width, 1) > *room {
			return "", fmt.Errorf("it has over %d cells", maxCells)
		}
	}
	*room -= len(table) * max(width, 1)
	for i, cells := range table {
		// As wide as the widest, the header covers a column of notes that has no heading.
		table[i] = slices.Concat(cells, make([]string, width-len(cells)))
	}
	var content strings.Builder
	writer := csv.NewWriter(&content)
	writer.Comma = '\t'
	err = errors.Join(rows.Error(), writer.WriteAll(table))
	return content.String(), err
}

// WriteWorkbook writes the rows of WriteCSV as an Excel workbook. Every cell is text, so none is a formula.
func WriteWorkbook(w io.Writer, outlets []press.Draft) error {
	const sheet, columnWidth = "Sheet1", 36
	book := excelize.NewFile()
	defer func() { _ = book.Close() }()
	err := book.SetColWidth(sheet, "A", "G", columnWidth)
	for i, row := range exportRows(outlets) {
		err = errors.Join(err, book.SetSheetRow(sheet, fmt.Sprint("A", i+1), &row))
	}
	if err == nil {
		err = book.Write(w)
	}
	if err != nil {
		return fmt.Errorf("write the workbook: %w", err)
	}
	return nil
}
