package prose

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/kiosque/kiosque/internal/text"
)

const (
	// maxDepth is deeper than the parser nests; it guards against trees built by hand.
	maxDepth = 1024
	// maxHeadingBytes tells a bold title from a bold paragraph.
	maxHeadingBytes = 100
)

// FromHTML returns the page's visible text in reading order, without scripts,
// menus and form controls. A term and its definition, or a row of two cells,
// make one block, "term : value". Text past 50,000 blocks is left out.
func FromHTML(root *html.Node) []Block {
	var w walker
	if root != nil {
		w.walk(root, scope{})
	}
	w.flush(false)
	return w.blocks
}

// scope is what a node inherits from its ancestors.
type scope struct {
	depth, level                int
	bold, footer, content, code bool
}

type walker struct {
	blocks    []Block
	line      strings.Builder
	scope     scope // of the line's last text
	plain     bool  // some of the line is not bold
	continues bool
	columns   int // of the table's row of headers, if the last row was one or lay under it
}

func (w *walker) walk(n *html.Node, s scope) {
	if s.depth++; s.depth > maxDepth || len(w.blocks) >= maxBlocks || hidden(n) {
		return
	}
	switch {
	case n.Type == html.TextNode:
		w.write(n.Data, s)
	case n.DataAtom == atom.Br:
		// A second break in a row finds an empty line, and so starts a paragraph.
		w.flush(true)
	case n.DataAtom == atom.Tr:
		w.row(n, s)
	case slices.Contains(blockElements, n.DataAtom):
		w.flush(false)
		start := len(w.blocks)
		w.children(n, s.enter(n))
		w.flush(false)
		if n.DataAtom == atom.Table {
			w.columns = 0
		}
		if n.DataAtom == atom.Dd && follows(n, atom.Dt) {
			w.pair(start)
		}
	default:
		w.children(n, s.enter(n))
	}
}

func (w *walker) children(n *html.Node, s scope) {
	for child := range n.ChildNodes() {
		w.walk(child, s)
	}
}

func (w *walker) write(data string, s scope) {
	for line := range strings.Lines(data) {
		if strings.Trim(line, " \t\r\n\u00a0:") != "" {
			w.scope, w.plain = s, w.plain || !s.bold
		}
		w.line.WriteString(line)
		if s.code && strings.HasSuffix(line, "\n") {
			w.flush(true)
		}
	}
}

func (w *walker) flush(lineBreak bool) {
	line := text.Clean(w.line.String())
	if line != "" && len(w.blocks) < maxBlocks {
		w.blocks = append(w.blocks, Block{
			Text:      line,
			Heading:   w.scope.level > 0 || !w.plain && len(line) <= maxHeadingBytes,
			Level:     w.scope.level,
			Continues: w.continues,
			Footer:    w.scope.footer,
		})
	}
	w.line.Reset()
	w.plain, w.continues = false, lineBreak && line != ""
}

// pair joins the block at i to the label before it.
func (w *walker) pair(i int) {
	if i == 0 || i >= len(w.blocks) || len(w.blocks[i-1].Text) > maxHeadingBytes {
		return
	}
	label, value := w.blocks[i-1], w.blocks[i]
	w.blocks[i-1] = Block{Text: strings.TrimRight(label.Text, " :") + " : " + value.Text, Footer: label.Footer}
	w.blocks = slices.Delete(w.blocks, i, i+1)
}
