// Package prose turns a page into the lines and sentences that a reader sees.
package prose

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kiosque/kiosque/internal/text"
)

// maxBlocks bounds the work on a page made of nothing but line breaks.
const maxBlocks = 50_000

// Block is one line or paragraph, never empty, with single spaces.
type Block struct {
	Text string
	// Heading is true for a heading, and for a short line that is all in bold.
	Heading bool
	// Level is 1 to 6 for h1 to h6, and 0 otherwise.
	Level int
	// Continues is true when only a line break parts this block from the one before.
	Continues bool
	// Footer is true in the footer that a site repeats on every page.
	Footer bool
	// Cells holds the cells of a table row that Text joins, if it is one. Under
	// a row of headers, which is a Heading, a cell may hold several lines.
	Cells []string
}

// FromText returns the blocks of a text taken from a PDF, joining the lines
// that were only cut to fit the page.
func FromText(s string) []Block {
	var (
		blocks    []Block
		paragraph []string
		continues bool
	)
	flush := func() {
		if len(paragraph) > 0 {
			joined := strings.Join(paragraph, " ")
			blocks = append(blocks, Block{Text: joined, Continues: continues})
			paragraph, continues = nil, true
		}
	}
	for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n", "\f", "\n").Replace(s)) {
		if len(blocks) >= maxBlocks {
			return blocks
		}
		line = text.Clean(line)
		if line == "" {
			flush()
			continues = false
			continue
		}
		if len(paragraph) > 0 && !wraps(paragraph[len(paragraph)-1], line) {
			flush()
		}
		paragraph = append(paragraph, line)
	}
	flush()
	return blocks
}

// wraps reports whether next carries on the sentence of line.
func wraps(line, next string) bool {
	const fullLine = 60
	first, _ := utf8.DecodeRuneInString(next)
	last, _ := utf8.DecodeLastRuneInString(line)
	switch {
	case strings.ContainsRune(".!?:;", last), strings.Contains(next[:min(len(next), 40)], ":"):
		return false
	case last == ',', unicode.IsLower(first):
		return true
	}
	return len(line) >= fullLine && !strings.Contains(line, ":")
}
