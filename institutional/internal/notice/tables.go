package notice

import (
	"regexp"
	"slices"
	"strings"

	"github.com/kiosque/kiosque/institutional/internal/prose"
)

const (
	// rowLevel is that of a table row's first cell, below any heading.
	rowLevel = 7
	maxRows  = 200
)

// tableAt returns the rows of the table that opens blocks, or else the first block alone.
func tableAt(blocks []prose.Block) []prose.Block {
	width, end := len(blocks[0].Cells), 1
	if width == 0 || len(blocks[0].Text) > maxSentenceBytes || !isHeader(blocks[0]) {
		return blocks[:1]
	}
	for end < min(len(blocks), maxRows) && len(blocks[end].Cells) == width && !headsColumns(blocks[end]) {
		end++
	}
	return blocks[:end]
}

func isHeader(row prose.Block) bool {
	return headsColumns(row) || headsTitles(row) || headsStakes(row)
}

var (
	partyHeader = regexp.MustCompile(`^(?:l'|la )?(?:editeur|edition|societe editrice|hebergeur|hebergement)(?: du site)?$`)
	stakeHeader = regexp.MustCompile(`%|\b(?:parts?|participation|pourcentage|capital|detention)\b`)
)

// headsColumns recognises a row such as « Éditeur | Hébergeur », whose cells label what lies under them.
func headsColumns(row prose.Block) bool {
	labels := 0
	for i, cell := range row.Cells {
		header := headerLine(cell)
		// Without bold, « Hébergeur | Agence Nuage » is a label and its value.
		if header.has(partyHeader) || header.has(fieldLabel) && person(header.phrase) == "" || row.Heading && sectionOf(header) != nobody && sectionOf(header) != owners {
			labels++
		} else if i == 0 && cell != "" {
			return false
		}
	}
	return labels >= 2
}

// headsTitles recognises the headers of a table that has a row for each title.
func headsTitles(row prose.Block) bool {
	if len(row.Cells) == 2 {
		return row.Heading && headerLine(row.Cells[1]).has(fieldLabel) && headerLine(row.Cells[1]).has(pressField)
	}
	return newPhrase(row.Text).has(pressField)
}

// headsStakes recognises the headers of a table that has a row for each holder.
func headsStakes(row prose.Block) bool {
	last := headerLine(row.Cells[len(row.Cells)-1])
	return sectionOf(headerLine(row.Cells[0])) == owners && (row.Heading || !last.has(percent) && last.wordCount() == 1) && last.has(stakeHeader)
}

func headerLine(cell string) line {
	cell = strings.ToValidUTF8(cell[:min(len(cell), maxSentenceBytes)], "")
	return line{phrase: newPhrase(cell).trim(), source: cell, heading: true}
}

// tableLines reads what tableAt returns.
func tableLines(rows []prose.Block) []line {
	header, body := rows[0], rows[1:]
	var lines []line
	switch {
	case header.Cells == nil, len(header.Text) > maxSentenceBytes:
	case headsColumns(header) && len(body) == 0:
		// Whatever follows cannot be given to a column.
		return []line{{boundary: true}}
	case headsColumns(header) && (len(body) == 1 && header.Cells[0] != "" || !headsTitles(header)):
		return columnLines(header, body)
	case len(body) == 0 && headsTitles(header):
		return nil
	case len(body) == 0:
	case headsStakes(header):
		lines = append(lines, headerLine(header.Cells[0]))
		for _, row := range body {
			lines = append(lines, sentenceLines(row)...)
		}
		return append(lines, line{boundary: true})
	default:
		for _, row := range body {
			lines = append(lines, rowLines(header.Cells, row)...)
		}
		return lines
	}
	if !slices.ContainsFunc(header.Cells, func(cell string) bool { return strings.Contains(cell, "\n") }) {
		return sentenceLines(header)
	}
	cells := slices.Clone(header.Cells)
	if len(cells) == 2 && !strings.Contains(cells[0], "\n") {
		cells[0] = strings.TrimRight(cells[0], " :") + " :"
	}
	for _, cell := range cells {
		lines = append(lines, cellLines(cell, header.Footer)...)
	}
	return lines
}

// columnLines reads each column as a heading and the lines under it.
func columnLines(header prose.Block, body []prose.Block) []line {
	var lines []line
	for i, cell := range header.Cells {
		var values []line
		for _, row := range body {
			value := row.Cells[i]
			// Under an empty corner, the first column labels the rows.
			if header.Cells[0] == "" && row.Cells[0] != "" && value != "" {
				value = headerLine(row.Cells[0]).String() + " : " + value
			}
			values = append(values, cellLines(value, row.Footer)...)
		}
		if len(values) == 0 || cell == "" {
			continue
		}
		label := headerLine(cell)
		label.footer = header.Footer
		who := sectionOf(label)
		if who == nobody && !label.has(fieldLabel) {
			lines = append(lines, line{boundary: true})
		}
		if label.has(fieldLabel) {
			label, values = label.with(" : ", values[0]), values[1:]
			label.heading = false
		}
		lines = append(append(lines, label), values...)
		if who == host || who == provider {
			lines = append(lines, line{boundary: true})
		}
	}
	return lines
}

func cellLines(cell string, footer bool) []line {
	var lines []line
	for text := range strings.SplitSeq(cell, "\n") {
		lines = append(lines, sentenceLines(prose.Block{Text: text, Continues: lines != nil, Footer: footer})...)
	}
	return lines
}

// rowLines reads a row of a table of titles as a heading and labelled values.
func rowLines(header []string, row prose.Block) []line {
	if len(row.Text) > maxSentenceBytes {
		return nil
	}
	name, _, _ := strings.Cut(row.Cells[0], "\n")
	lines := []line{{phrase: newPhrase(name), source: row.Text, heading: true, level: rowLevel}}
	for i, cell := range row.Cells {
		if cell != "" {
			lines = append(lines, line{phrase: newPhrase(header[i] + " : " + strings.ReplaceAll(cell, "\n", ", ")), source: row.Text})
		}
	}
	return lines
}
