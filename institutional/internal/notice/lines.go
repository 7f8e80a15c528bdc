package notice

import (
	"html"
	"regexp"
	"strings"

	"github.com/kiosque/kiosque/institutional/internal/prose"
	"github.com/kiosque/kiosque/internal/text"
)

// A notice says who is who long before these limits, which bound the work.
const (
	maxReadBytes     = 200 << 10
	maxLines         = 5000
	maxSentenceBytes = 2000
)

// line is a sentence, or a line of a list, or a clause of either.
type line struct {
	phrase
	source    string // the page's own words, to be quoted
	heading   bool
	level     int
	continues bool // in the same paragraph as the line before
	footer    bool
	// boundary marks a line with no text, past which the party described so far no longer is.
	boundary bool
}

func (l line) fact(value string) Fact {
	if value == "" {
		return Fact{}
	}
	return Fact{Value: value, Quote: l.source}
}

func splitLines(blocks []prose.Block) []line {
	var (
		lines []line
		size  int
	)
	for len(blocks) > 0 {
		rows := tableAt(blocks)
		for _, l := range tableLines(rows) {
			size += len(l.key)
			if size > maxReadBytes || len(lines) > maxLines {
				return joinLabels(lines)
			}
			lines = append(lines, l)
		}
		blocks = blocks[len(rows):]
	}
	return joinLabels(lines)
}

// sentenceLines returns a line for each sentence of a block.
func sentenceLines(block prose.Block) []line {
	// A row that joins several headers is no heading of what follows.
	heading := block.Heading && (block.Cells == nil || block.Text == block.Cells[0])
	var lines []line
	// Templates often escape an entity twice, most of all the space before a colon.
	for i, sentence := range prose.Sentences(text.Clean(html.UnescapeString(block.Text))) {
		if i > maxLines {
			break
		}
		sentence = strings.ToValidUTF8(sentence[:min(len(sentence), maxSentenceBytes)], "")
		lines = append(lines, line{
			phrase: withColon(newPhrase(undecorated(sentence))), source: sentence, heading: heading, level: block.Level,
			continues: block.Continues || i > 0, footer: block.Footer,
		})
	}
	return lines
}

var (
	bullet       = regexp.MustCompile(`^(?:[-–—•·*>#\p{So}\x{FE0F}]+ ?)+`)
	markdownLink = regexp.MustCompile(`\[([^\[\]]+)\]\([^()]*\)`)
)

// undecorated drops the marks that lay a line out in plain text: a bullet or a pictogram, and
// Markdown's emphasis and links.
func undecorated(s string) string {
	s = markdownLink.ReplaceAllString(strings.ReplaceAll(s, "**", ""), "$1")
	if rest := bullet.ReplaceAllString(s, ""); rest != "" && !strings.HasPrefix(s, "©") {
		return rest
	}
	return s
}

var dashedLabel = regexp.MustCompile(`^((?:editeur|proprietaire|hebergeur|hebergement)(?: du site)?) [-|] `)

// withColon rewrites « Hébergeur – Nuagerie » as the label that it is.
func withColon(p phrase) phrase {
	at := dashedLabel.FindStringSubmatchIndex(p.key)
	if at == nil || !p.from(at[1]).capitalised() || sectionOf(line{phrase: p.from(at[1])}) != nobody {
		return p
	}
	return newPhrase(p.upTo(at[3]).String() + " : " + p.from(at[1]).String())
}
