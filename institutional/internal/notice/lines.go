package notice

import (
	"regexp"
	"strings"

	"github.com/kiosque/kiosque/institutional/internal/prose"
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
}

func (l line) fact(value string) Fact {
	if value == "" {
		return Fact{}
	}
	return Fact{Value: value, Quote: l.source}
}

// fieldLabel matches a label that waits for its value.
var fieldLabel = regexp.MustCompile(`^(?:\d+[.) -]+)?(?:le |la )?(?:no? ?|numero )?(?:d'|de |du )?(?:` +
	`(?:[a-z ,-]{0,40}(?:, | et ))?` + directorRole + `|` + editorRole + `|capital(?: social)?|sire[nt]|r\.?c\.?s\.?|immatriculation|` +
	`(?:adresse du )?siege(?: social)?|adresse(?: postale)?|(?:raison|denomination)(?: sociale)?|forme(?: juridique| sociale)?|` +
	`statut(?: juridique)?|cppap|commission paritaire|issn)(?: du site(?: web| internet)?)?(?: est)? ?:?$`)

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
			lines = appendLine(lines, line{
				phrase: newPhrase(sentence), source: sentence, heading: block.Heading, level: block.Level,
				continues: block.Continues || i > 0, footer: block.Footer,
			})
		}
	}
	return lines
}

// appendLine joins l to the line before if that is only its label.
func appendLine(lines []line, l line) []line {
	if len(lines) == 0 {
		return append(lines, l)
	}
	label := &lines[len(lines)-1]
	if l.level > 0 && l.level <= label.level || !label.has(fieldLabel) || l.has(fieldLabel) || sectionOf(l) != nobody {
		return append(lines, l)
	}
	label.source += " " + l.source
	label.phrase = newPhrase(label.trim().String() + " : " + l.String())
	return lines
}

// rowLines reads a row of a table of titles as a heading and labelled values.
func rowLines(header []string, row prose.Block) []line {
	const belowAnyHeading = 7
	if len(row.Text) > maxSentenceBytes {
		return nil
	}
	lines := []line{{phrase: newPhrase(row.Cells[0]), source: row.Text, heading: true, level: belowAnyHeading}}
	for i, cell := range row.Cells {
		if cell != "" {
			lines = append(lines, line{phrase: newPhrase(header[i] + " : " + cell), source: row.Text})
		}
	}
	return lines
}
