package prose

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/kiosque/kiosque/internal/text"
)

// maxRowBytes tells a row of data from one that lays out the page.
const maxRowBytes = 2000

// row makes one block of a row of data, and leaves a row that only lays out
// the page as the blocks that it holds.
func (w *walker) row(tr *html.Node, s scope) {
	w.flush(false)
	start, columns := len(w.blocks), w.columns
	var cells []string
	simple, headers, titled := true, true, false
	for cell := range tr.ChildNodes() {
		if cell.Type != html.ElementNode {
			continue
		}
		before := len(w.blocks)
		w.walk(cell, s)
		var lines []string
		for _, block := range w.blocks[min(before, len(w.blocks)):] {
			headers, titled = headers && block.Heading, titled || block.Level > 0
			if len(lines) < maxRowBytes {
				lines = append(lines, block.Text)
			}
		}
		simple = simple && len(lines) <= 1
		cells = append(cells, strings.Join(lines, "\n"))
	}
	if len(cells) < 2 || len(w.blocks) <= start {
		return
	}
	if simple && len(cells) == 3 && cells[0] != "" && cells[1] == ":" {
		cells, w.blocks = slices.Delete(cells, 1, 2), slices.Delete(w.blocks, start+1, start+2)
	}
	headers = headers && simple
	w.columns = columns
	if headers {
		w.columns = len(cells)
	}
	joined := strings.Join(cells, " | ")
	switch {
	case len(cells) == 2 && cells[0] != "" && simple && len(cells[0]) <= maxHeadingBytes:
		w.pair(start + 1)
		w.blocks[start].Cells = cells
		w.blocks[start].Heading = w.blocks[start].Heading || headers
	case len(cells) > 2 && simple, !simple && !titled && len(cells) == columns && len(joined) <= maxRowBytes:
		joined = text.Clean(strings.ReplaceAll(joined, "\n", " – "))
		w.blocks = append(w.blocks[:start], Block{Text: joined, Heading: headers, Footer: s.footer, Cells: cells})
	}
}
