package notice

import (
	"regexp"
	"strings"
)

const (
	maxQuoteRunes = 300
	contacts      = `\S+ ?(?:@|[\[(] ?(?:@|at|arobase) ?[\])]) ?\S*|\S*@\S*|(?:\+ ?|\b00)\d{1,3}(?:[ .()-]{0,3}\d){7,12}\b|\b0 ?[1-9](?:[ .-]?\d){8}\b|` +
		`\b(?:tel|telephone|fax|phone)\b[ .:]*\(?\d[\d .()-]{2,}\d`
	homes = `\b(?:demeurant|residant|domiciliee?|chez (?:m\.|mme|monsieur|madame)|c/o)\b[^;]*?(?:\d{5} [a-z'-]+|$)`
)

var (
	contact = regexp.MustCompile(contacts)
	// personal matches what no quotation may hold (rule R6).
	personal     = regexp.MustCompile(contacts + `|\b(?:demeurant|residant)\b[^;]*?(?:\d{5} [a-z'-]+|$)`)
	personalHome = regexp.MustCompile(contacts + `|` + homes + `|\b(?:` + streetStart + `|` + streetKind + ` (?:de|du|des) )[^;]*?(?:\d{5} [a-z'-]+|$)`)
)

func quoteAround(source, value string) string { return excerpt(source, value, personal) }

// excerpt returns the longest stretch of source around value that holds
// nothing private and fits a quotation. An ellipsis marks each cut.
func excerpt(source, value string, private *regexp.Regexp) string {
	p := newPhrase(source)
	at := locate(p, value)
	// A margin lets a number that straddles the edge of the quotation be recognised.
	offset := max(0, at-2*maxQuoteRunes)
	start, end := 0, len(p.key)
	for _, found := range private.FindAllStringIndex(p.key[offset:min(end, at+2*maxQuoteRunes)], -1) {
		if offset+found[1] > at {
			end = offset + found[0]
			break
		}
		start = offset + found[1]
	}
	if end-start > maxQuoteRunes {
		if from := min(at-maxQuoteRunes/2, end-maxQuoteRunes); from > start {
			start = from + strings.IndexByte(p.key[from:at], ' ') + 1
		}
		if limit := start + maxQuoteRunes; limit < end {
			end = limit
			if space := strings.LastIndexByte(p.key[start:limit], ' '); space > 0 {
				end = start + space
			}
		}
	}
	quote := p.upTo(end).from(start).String()
	if start > 0 {
		quote = "…" + strings.TrimLeft(quote, " ,;.-–)")
	}
	if end < len(p.key) {
		quote = strings.TrimRight(quote, " ,;:-–(<") + "…"
	}
	return quote
}

// locate returns where p states value, which it may write with other spacing.
func locate(p phrase, value string) int {
	key := newPhrase(value).key
	for _, length := range []int{len(key), 12, 3, 2} {
		if at := strings.Index(p.key, key[:min(length, len(key))]); at >= 0 {
			return at
		}
	}
	return 0
}
