package listing

import (
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/text"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func (f *findings) readCSV(content string) error {
	content = lineEnds.Replace(content)
	if err := checkText(content); err != nil {
		return err
	}
	file := detectLayout(content)
	if file.header != nil {
		f.readUnderHeader(content, file)
		return nil
	}
	if !slices.ContainsFunc(sample(content, file.delimiter), holdsAddress) {
		return press.Invalidf("the file is neither OPML nor a CSV of addresses: its first row should name the columns, such as outlet,site,feed")
	}
	f.readBare(content, file.delimiter)
	return nil
}

// checkText refuses the whole file, since a misread heading would change the sense of every row.
func checkText(content string) error {
	const fix = `import it as an Excel workbook (.xlsx), or save it as "CSV UTF-8"`
	if strings.ContainsRune(content, 0) {
		return press.Invalidf("the file is an old workbook, an archive or text that is not UTF-8: %s", fix)
	}
	number := 0
	for line := range strings.Lines(content) {
		if number++; !utf8.ValidString(line) {
			return press.Invalidf("line %d is not UTF-8 text: %s", number, fix)
		}
	}
	return nil
}

func holdsAddress(row record) bool { return slices.ContainsFunc(row.cells, isAddress) }

func (f *findings) readUnderHeader(content string, file layout) {
	for row := range records(content, file.delimiter) {
		switch {
		case f.hopeless():
			return
		case slices.Equal(row.cells, file.heading.cells): // files pasted together repeat it
		case row.line > file.heading.line:
			f.addRecord(row, file.header.entry)
		case holdsAddress(row):
			f.reject(row.line, press.Invalidf("an address above the header row"))
		}
	}
}

func (f *findings) readBare(content string, delimiter rune) {
	inTitle := true
	for row := range records(content, delimiter) {
		if f.hopeless() {
			return
		}
		inTitle = inTitle && !holdsAddress(row) && !slices.ContainsFunc(row.cells, resemblesAddress)
		if !inTitle && !strings.HasPrefix(row.cells[0], "#") {
			f.addRecord(row, guessEntry)
		}
	}
}

func (f *findings) addRecord(row record, parse func(cells []string) (entry, error)) {
	e, err := parse(row.cells)
	if err != nil {
		f.reject(row.line, err)
		return
	}
	f.add(row.line, e)
}

// WriteCSV writes a row per feed, or one for an outlet that has none. Text that a spreadsheet
// would run as a formula gets an apostrophe in front, which Read takes off again.
func WriteCSV(w io.Writer, outlets []press.Draft) error {
	rows := exportRows(outlets)
	for _, row := range rows {
		for i, cell := range row {
			row[i] = text.ToCell(cell)
		}
	}
	if err := csv.NewWriter(w).WriteAll(rows); err != nil {
		return fmt.Errorf("write CSV: %w", err)
	}
	return nil
}

// exportRows leaves out an outlet with no address at all, which no import could add.
func exportRows(outlets []press.Draft) [][]string {
	rows := [][]string{{"slug", "outlet", "site_url", "feed_url", "feed_title", "siren", "aliases"}}
	for _, outlet := range outlets {
		feeds := outlet.Feeds
		if len(feeds) == 0 && outlet.SiteURL != "" {
			feeds = []press.FeedDraft{{}}
		}
		for _, feed := range feeds {
			rows = append(rows, []string{outlet.Slug, outlet.Name, outlet.SiteURL, feed.URL, feed.Title, outlet.SIREN, joinAliases(outlet.Aliases)})
		}
	}
	return rows
}
